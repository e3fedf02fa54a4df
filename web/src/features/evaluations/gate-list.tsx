import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DataTable, Empty, Loaded, Money, Time, usePaging, usePolling } from '../../ui/index.ts';
import { versionName } from '../artifacts/target-version.ts';
import { GateBadge, GateStateFields } from './gate-badge.tsx';

const GatesQuery = graphql(
  `
    query Gates($evaluationId: ID, $first: Int, $after: String) {
      gates(evaluationId: $evaluationId, first: $first, after: $after) {
        nodes {
          ...GateState
          spent: run {
            costUsd
            startedBy {
              name
              keyName
            }
          }
          decided: outcome {
            rules {
              status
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
  `,
  [GateStateFields],
);

export function GateList({ evaluationId }: { evaluationId: string }): ReactNode {
  const paging = usePaging();
  const [result, askAgain] = useQuery({
    query: GatesQuery,
    variables: { ...paging.variables, evaluationId },
  });
  usePolling(
    askAgain,
    result.data?.gates.nodes.some(({ outcome }) => !outcome),
  );

  return (
    <Loaded result={result}>
      {({ gates }) => (
        <DataTable
          label="Gates"
          rows={gates}
          paging={paging}
          rowTo={({ id }) => `/runs/${id}`}
          empty={
            <Empty icon={ListChecks} title="No gates yet">
              Run one against a target version here, or from CI with <code>redoubt gate</code>.
            </Empty>
          }
          columns={[
            { header: 'Outcome', width: 130, cell: (gate) => <GateBadge gate={gate} /> },
            {
              header: 'Target',
              cell: ({ targetVersion }) => versionName(targetVersion),
            },
            {
              header: 'Rules not met',
              width: '40%',
              hideBelow: 900,
              cell: ({ decided }) =>
                decided?.rules
                  .flatMap(({ status, description }) => (status === 'PASSED' ? [] : description))
                  .join(' · '),
            },
            { header: 'Cost', width: 90, align: 'right', cell: ({ spent }) => <Money usd={spent.costUsd} /> },
            {
              header: 'By',
              width: 140,
              hideBelow: 900,
              cell: ({ spent: { startedBy } }) => startedBy.keyName ?? startedBy.name,
            },
            { header: 'Started', width: 100, cell: ({ run }) => <Time at={run.createdAt} /> },
          ]}
        />
      )}
    </Loaded>
  );
}
