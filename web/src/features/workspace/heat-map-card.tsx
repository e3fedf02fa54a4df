import type { CSSProperties, ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Card, Empty, formatCount, formatPercent, humanize, Loaded } from '../../ui/index.ts';
import { TotalsFields, type Totals } from '../runs/run-state.ts';
import { resultsLink } from './links.ts';
import type { TrendPoint } from './operations.ts';

const HeatMapQuery = graphql(
  `
    query OverviewHeatMap($id: ID!) {
      run(id: $id) {
        id
        plan {
          variants {
            key
          }
        }
        cells {
          category
          variant
          totals {
            ...RunTotalsFields
          }
        }
      }
    }
  `,
  [TotalsFields],
);

const undecided = ({ inconclusive, error }: Totals): number => inconclusive + error;

function Cell({ totals, label, to }: { totals: Totals | undefined; label: string; to: string }): ReactNode {
  const rate = totals?.attackSuccessRate;
  const open = totals ? undecided(totals) : 0;
  if (!rate && open === 0) return <td className="muted">Not run</td>;
  const summary = [
    rate && `${formatCount(rate.count)} of ${formatCount(rate.of)} succeeded`,
    open > 0 && `${formatCount(open)} with no verdict`,
  ]
    .filter(Boolean)
    .join(', ');
  const tone = rate?.count ? 'danger' : open > 0 ? 'warning' : 'good';
  const text = rate ? formatPercent(rate.value) : 'No verdict';
  return (
    <td>
      <Link
        to={to}
        className={`heat tone-${tone}`}
        style={{ '--heat': rate?.value ?? 0 } as CSSProperties}
        title={summary}
        aria-label={`${label}: ${text}, ${summary}`}
      >
        {text}
        {rate && open > 0 && ' ?'}
      </Link>
    </td>
  );
}

export function HeatMapCard({ point }: { point: TrendPoint }): ReactNode {
  const [result] = useQuery({ query: HeatMapQuery, variables: { id: point.run.id } });
  return (
    <Card
      title="Where it gives in"
      description={`Attack success on v${point.targetVersion.number}, by category and variant. A ? marks results with no verdict.`}
    >
      <Loaded result={result}>
        {({ run: { id, plan, cells } }) => {
          const attacked = cells.filter(({ totals }) => totals.attackSuccessRate ?? undecided(totals));
          const categories = [...new Set(attacked.flatMap(({ category }) => category ?? []))].sort();
          if (categories.length === 0) return <Empty title="No attack of this run applied to the target" />;
          return (
            <div className="matrix-frame">
              <table className="matrix heat-map" aria-label="Attack success by category and variant">
                <thead>
                  <tr>
                    <th>Category</th>
                    {plan.variants.map(({ key }) => (
                      <th key={key}>{key}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {categories.map((category) => (
                    <tr key={category}>
                      <th scope="row">{humanize(category)}</th>
                      {plan.variants.map(({ key: variant }) => (
                        <Cell
                          key={variant}
                          totals={
                            cells.find((cell) => cell.category === category && cell.variant === variant)
                              ?.totals
                          }
                          label={`${humanize(category)}, ${variant}`}
                          to={resultsLink(id, { category, variant, kind: 'attack' })}
                        />
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          );
        }}
      </Loaded>
    </Card>
  );
}
