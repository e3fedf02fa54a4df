import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DiffView, formatCount, InertLine, Loaded, Section } from '../../ui/index.ts';
import { entryText, type Entry } from './entry.ts';

const MOST_SHOWN = 50;

const DiffQuery = graphql(`
  query DatasetVersionDiff($before: ID!, $after: ID!) {
    before: datasetVersion(id: $before) {
      export(format: JSONL)
    }
    after: datasetVersion(id: $after) {
      export(format: JSONL)
    }
  }
`);

function textsByKey(lines: string): Map<string, string> {
  const entries = lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Entry);
  return new Map(entries.map((entry) => [entry.key, entryText(entry)]));
}

function Changes({ before, after }: Record<'before' | 'after', Map<string, string>>): ReactNode {
  const keys = [...new Set([...after.keys(), ...before.keys()])].filter(
    (key) => before.get(key) !== after.get(key),
  );
  const added = keys.filter((key) => !before.has(key)).length;
  const removed = keys.filter((key) => !after.has(key)).length;
  return (
    <>
      <p className="muted">
        {formatCount(added)} added, {formatCount(keys.length - added - removed)} changed,{' '}
        {formatCount(removed)} removed.
        {keys.length > MOST_SHOWN && ` These are the first ${MOST_SHOWN}.`}
      </p>
      {keys.slice(0, MOST_SHOWN).map((key) => (
        <Section key={key} title={<InertLine text={key} />}>
          <DiffView before={before.get(key) ?? ''} after={after.get(key) ?? ''} />
        </Section>
      ))}
    </>
  );
}

export function VersionDiff(variables: { before: string; after: string }): ReactNode {
  const [result] = useQuery({ query: DiffQuery, variables });
  return (
    <Loaded result={result}>
      {({ before, after }) => <Changes before={textsByKey(before.export)} after={textsByKey(after.export)} />}
    </Loaded>
  );
}
