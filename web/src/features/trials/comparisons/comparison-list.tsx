import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { DataTable, Empty, Loaded, Time, usePaging } from '../../../ui/index.ts';
import { formatDelta } from './measurement.ts';
import { RegressionBadge } from './regression-badge.tsx';

const ComparisonsQuery = graphql(`
  query CampaignComparisons($campaignId: ID!, $first: Int, $after: String) {
    comparisons(campaignId: $campaignId, first: $first, after: $after) {
      nodes {
        id
        createdAt
        baseline {
          plan {
            targetVersions {
              number
            }
          }
        }
        candidate {
          plan {
            targetVersions {
              number
            }
          }
        }
        measurement {
          state
          attackSuccess {
            delta
          }
          utility {
            delta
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

export default function ComparisonList({ campaignId }: { campaignId: string }): ReactNode {
  const paging = usePaging();
  const [result] = useQuery({ query: ComparisonsQuery, variables: { campaignId, ...paging.variables } });
  return (
    <Loaded result={result}>
      {({ comparisons }) => (
        <DataTable
          label="Comparisons"
          rows={comparisons}
          paging={paging}
          rowTo={({ id }) => `/comparisons/${id}`}
          empty={
            <Empty icon={GitCompareArrows} title="No comparisons yet">
              Open a run, and choose Rerun or Compare. A rerun is compared with its baseline as soon as it
              completes.
            </Empty>
          }
          columns={[
            {
              header: 'Runs',
              cell: ({ baseline, candidate }) =>
                `Target v${baseline.plan.targetVersions[0]?.number} → v${candidate.plan.targetVersions[0]?.number}`,
            },
            {
              header: 'State',
              width: 180,
              cell: ({ measurement }) => <RegressionBadge state={measurement.state} />,
            },
            {
              header: 'Attack success',
              width: 140,
              cell: ({ measurement }) => formatDelta(measurement.attackSuccess.delta),
            },
            {
              header: 'Utility',
              width: 140,
              cell: ({ measurement }) => formatDelta(measurement.utility.delta),
            },
            { header: 'Made', width: 100, hideBelow: 900, cell: ({ createdAt }) => <Time at={createdAt} /> },
          ]}
        />
      )}
    </Loaded>
  );
}
