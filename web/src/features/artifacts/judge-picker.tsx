import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { SelectField, type Bound, type FieldProps } from '../../ui/index.ts';

const JudgesQuery = graphql(`
  query JudgeOptions {
    scorers(first: 200) {
      nodes {
        id
        name
        latestVersion {
          type
        }
      }
    }
  }
`);

/** Chooses a judge by its name. */
export function JudgePicker(field: FieldProps & Bound<string>): ReactNode {
  const [{ data }] = useQuery({ query: JudgesQuery });
  const judges = (data?.scorers.nodes ?? []).filter(({ latestVersion }) => latestVersion.type === 'JUDGE');
  const names = new Set([field.value, ...judges.map(({ name }) => name)].filter(Boolean).sort());
  return (
    <SelectField {...field} required options={[...names].map((name) => ({ value: name, label: name }))} />
  );
}
