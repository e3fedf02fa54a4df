import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DataTable, Empty, Loaded, Time, usePaging } from '../../ui/index.ts';

const PoliciesQuery = graphql(`
  query QualityPolicies($first: Int, $after: String) {
    qualityPolicies(first: $first, after: $after) {
      nodes {
        id
        name
        latestVersion {
          number
          createdAt
          rules {
            description
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
`);

export function PolicyList({ create }: { create: ReactNode }): ReactNode {
  const paging = usePaging();
  const [result] = useQuery({ query: PoliciesQuery, variables: paging.variables });
  return (
    <Loaded result={result}>
      {({ qualityPolicies }) => (
        <DataTable
          label="Policies"
          rows={qualityPolicies}
          paging={paging}
          rowTo={({ id }) => `/evaluations/policies/${id}`}
          empty={
            <Empty icon={Scale} title="No policies yet" action={create}>
              Without a policy, every case must pass. A policy can set a pass rate, a judge's mean score, and
              a limit on cost or latency.
            </Empty>
          }
          columns={[
            { header: 'Name', cell: ({ name }) => name },
            { header: 'Version', width: 80, cell: ({ latestVersion }) => `v${latestVersion.number}` },
            {
              header: 'Rules',
              width: '55%',
              cell: ({ latestVersion }) => latestVersion.rules.map((rule) => rule.description).join(' · '),
            },
            {
              header: 'Changed',
              width: 100,
              hideBelow: 900,
              cell: ({ latestVersion }) => <Time at={latestVersion.createdAt} />,
            },
          ]}
        />
      )}
    </Loaded>
  );
}
