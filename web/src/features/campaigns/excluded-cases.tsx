import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { MultiSelect, type Bound } from '../../ui/index.ts';

const CasesQuery = graphql(`
  query CasesToLeaveOut($id: ID!) {
    riskPackVersion(id: $id) {
      pack {
        name
      }
      cases(first: 1000) {
        nodes {
          caseKey
          contentHash
          technique
        }
      }
    }
  }
`);

/** Edits the part of the campaign's left-out cases that lies in one pack. */
export function ExcludedCases({
  packVersionId,
  value,
  onChange,
}: Bound<string[]> & { packVersionId: string }): ReactNode {
  const [{ data }] = useQuery({ query: CasesQuery, variables: { id: packVersionId } });
  if (!data) return null;
  const { pack, cases } = data.riskPackVersion;
  const own = new Set(cases.nodes.map(({ contentHash }) => contentHash));
  return (
    <MultiSelect
      label={`Leave out of ${pack.name}`}
      placeholder="None"
      options={cases.nodes.map(({ caseKey, contentHash, technique }) => ({
        value: contentHash,
        label: caseKey,
        description: technique,
      }))}
      value={value.filter((hash) => own.has(hash))}
      onChange={(hashes) => onChange([...value.filter((hash) => !own.has(hash)), ...hashes])}
    />
  );
}
