import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Form, Loaded, plural, RadioCards } from '../../ui/index.ts';
import type { Creation } from './creation.ts';

const BuiltInQuery = graphql(`
  query BuiltInPacks {
    builtInPacks {
      name
      description
      caseCount
    }
  }
`);

const FIRST = 'starter';

export function BuiltInPacks({ action, create }: Creation): ReactNode {
  const [result] = useQuery({ query: BuiltInQuery });
  const [builtIn, setBuiltIn] = useState(FIRST);
  return (
    <Loaded result={result}>
      {({ builtInPacks }) => (
        <Form action={action} submitLabel={`Add ${builtIn}`} onSubmit={() => create({ builtIn })}>
          <RadioCards
            label="Built-in pack"
            hideLabel
            value={builtIn}
            onChange={setBuiltIn}
            options={builtInPacks
              .toSorted((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST))
              .map(({ name, description, caseCount }) => ({
                value: name ?? '',
                label: `${name} · ${plural(caseCount, 'case')}`,
                description,
              }))}
          />
        </Form>
      )}
    </Loaded>
  );
}
