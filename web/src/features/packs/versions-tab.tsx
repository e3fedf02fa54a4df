import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DataTable, formatCount, Hash, Loaded, StateBadge, Time, usePaging } from '../../ui/index.ts';
import { versionPath } from './vocabulary.ts';

const VersionsQuery = graphql(`
  query PackVersions($id: ID!, $first: Int, $after: String) {
    riskPack(id: $id) {
      versions(first: $first, after: $after) {
        nodes {
          id
          number
          state
          caseCount
          contentHash
          rationale
          createdAt
          createdBy {
            name
          }
          reviewedBy {
            name
          }
          basedOn {
            number
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  }
`);

export function VersionsTab({ pack }: { pack: { id: string } }): ReactNode {
  const paging = usePaging();
  const [result] = useQuery({ query: VersionsQuery, variables: { id: pack.id, ...paging.variables } });
  return (
    <Loaded result={result}>
      {({ riskPack }) => (
        <DataTable
          label="Versions"
          rows={riskPack.versions}
          paging={paging}
          rowTo={({ id }) => versionPath({ id, pack })}
          columns={[
            {
              header: 'Version',
              cell: ({ number, basedOn }) => `v${number}${basedOn ? `, revising v${basedOn.number}` : ''}`,
            },
            { header: 'State', width: 110, cell: ({ state }) => <StateBadge state={state} /> },
            { header: 'Cases', width: 70, align: 'right', cell: ({ caseCount }) => formatCount(caseCount) },
            {
              header: 'Decision',
              cell: ({ reviewedBy, rationale }) => reviewedBy && `${reviewedBy.name}: ${rationale}`,
            },
            { header: 'Hash', width: 100, cell: ({ contentHash }) => <Hash value={contentHash} /> },
            { header: 'Stored by', width: 140, hideBelow: 900, cell: ({ createdBy }) => createdBy.name },
            { header: 'Stored', width: 100, cell: ({ createdAt }) => <Time at={createdAt} /> },
          ]}
        />
      )}
    </Loaded>
  );
}
