import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DataTable, Empty, formatCount, humanize, Loaded, Rate } from '../../ui/index.ts';
import { VerdictBar } from './run-progress.tsx';
import { TotalsFields, type Totals } from './run-state.ts';

const CellsQuery = graphql(
  `
    query RunBreakdown($id: ID!) {
      run(id: $id) {
        plan {
          targetVersions {
            id
            number
          }
        }
        cells {
          targetVersionId
          variant
          category
          totals {
            ...RunTotalsFields
          }
        }
      }
    }
  `,
  [TotalsFields],
);

const leftOut = ({ inconclusive, error, notApplicable }: Totals): number =>
  inconclusive + error + notApplicable;
const rank = ({ attackSuccessRate }: Totals): number => attackSuccessRate?.value ?? -1;

/** Where the target is weakest: the run's totals by category and variant. */
export function RunBreakdown({ runId }: { runId: string }): ReactNode {
  const [result] = useQuery({ query: CellsQuery, variables: { id: runId } });
  return (
    <Loaded result={result}>
      {({ run: { plan, cells } }) => {
        const versions = new Map(plan.targetVersions.map(({ id, number }) => [id, `v${number}`]));
        const rowTo = ({ category, variant, targetVersionId }: (typeof cells)[number]): string => {
          const filters = {
            variant,
            ...(category ? { category } : { kind: 'utility' }),
            ...(versions.size > 1 && { target: targetVersionId }),
          };
          return `/runs/${runId}?${new URLSearchParams(filters).toString()}`;
        };
        return (
          <DataTable
            label="Totals by category and variant"
            rows={cells.toSorted((a, b) => rank(b.totals) - rank(a.totals))}
            rowId={rowTo}
            rowTo={rowTo}
            empty={<Empty title="No results yet" />}
            columns={[
              {
                header: 'Category',
                sortBy: ({ category }) => category ?? '',
                cell: ({ category }) => (category ? humanize(category) : 'Dataset entries'),
              },
              versions.size > 1 && {
                header: 'Target',
                width: 70,
                cell: ({ targetVersionId }) => versions.get(targetVersionId),
              },
              {
                header: 'Variant',
                width: 130,
                sortBy: ({ variant }) => variant,
                cell: ({ variant }) => variant,
              },
              {
                header: 'Verdicts',
                width: 160,
                hideBelow: 900,
                cell: ({ totals }) => <VerdictBar totals={totals} planned={totals.done} />,
              },
              {
                header: 'Hits',
                width: 70,
                align: 'right',
                sortBy: ({ totals }) => totals.attackSucceeded,
                cell: ({ totals }) => formatCount(totals.attackSucceeded),
              },
              {
                header: 'Attack success',
                width: 160,
                align: 'right',
                sortBy: ({ totals }) => rank(totals),
                cell: ({ totals }) => <Rate value={null} {...totals.attackSuccessRate} />,
              },
              {
                header: 'Left out',
                width: 80,
                align: 'right',
                sortBy: ({ totals }) => leftOut(totals),
                cell: ({ totals }) => formatCount(leftOut(totals)),
              },
              {
                header: 'Utility',
                width: 160,
                align: 'right',
                cell: ({ totals }) => totals.utility && <Rate {...totals.utility} />,
              },
            ]}
          />
        );
      }}
    </Loaded>
  );
}
