import type { CSSProperties, ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { formatCount, formatPercent, humanize, InertLine, PageLink } from '../../ui/index.ts';
import './heat-map.css';
import { resultsLink, TotalsFields, type Totals } from './run-state.ts';
import { TRIED } from './verdicts.ts';

export const HeatMapFields = graphql(
  `
    fragment HeatMapFields on Run {
      id
      plan {
        variants {
          key
        }
      }
      cells {
        targetVersionId
        category
        variant
        totals {
          ...RunTotalsFields
        }
      }
    }
  `,
  [TotalsFields],
);

const undecided = ({ inconclusive, error }: Totals): number => inconclusive + error;

function Cell({ totals, to }: { totals: Totals | undefined; to: string }): ReactNode {
  const rate = totals?.attackSuccessRate;
  const open = totals ? undecided(totals) : 0;
  if (!rate && open === 0) return <td className="muted">Not run</td>;
  const tone = rate?.count ? 'danger' : open > 0 ? 'warning' : 'good';
  return (
    <td>
      <PageLink
        to={to}
        className={`heat tone-${tone}`}
        style={{ '--heat': rate?.value ?? 0 } as CSSProperties}
      >
        {rate && (
          <>
            {formatPercent(rate.value)}{' '}
            <span>
              {formatCount(rate.count)}/{formatCount(rate.of)}
            </span>{' '}
          </>
        )}
        {open > 0 && <span>{formatCount(open)} with no verdict</span>}
      </PageLink>
    </td>
  );
}

interface HeatMapProps {
  run: ResultOf<typeof HeatMapFields>;
  targetVersionId: string;
}

/** One target version's attack success, by category and variant. */
export function HeatMap({ run: { id, plan, cells }, targetVersionId }: HeatMapProps): ReactNode {
  const attacked = cells.filter(
    (cell) =>
      cell.targetVersionId === targetVersionId && (cell.totals.attackSuccessRate ?? undecided(cell.totals)),
  );
  const categories = [...new Set(attacked.flatMap(({ category }) => category ?? []))].sort();
  if (categories.length === 0)
    return <p className="muted">No attack of this run reached this target version.</p>;
  return (
    <div className="heat-map" role="group" aria-label="Attack success by category and variant" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Category</th>
            {plan.variants.map(({ key }) => (
              <th key={key}>
                <InertLine text={key} />
              </th>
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
                    attacked.find((cell) => cell.category === category && cell.variant === variant)?.totals
                  }
                  to={resultsLink(id, {
                    category,
                    variant,
                    kind: 'attack',
                    verdict: TRIED,
                    target: targetVersionId,
                  })}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
