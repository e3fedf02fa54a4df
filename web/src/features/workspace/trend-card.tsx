import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card, formatCount, formatPercent, type Tone } from '../../ui/index.ts';
import { resultsLink, type Totals } from '../runs/run-state.ts';
import { unanswered } from './direction.ts';
import type { TestedCampaign, TrendPoint } from './operations.ts';

interface Series {
  name: string;
  tone: Tone;
  field: keyof Pick<Totals, 'attackSuccessRate' | 'utility'>;
  filters: Record<string, string>;
}

const SERIES: Series[] = [
  {
    name: 'Attack success',
    tone: 'danger',
    field: 'attackSuccessRate',
    filters: { verdict: 'ATTACK_SUCCEEDED' },
  },
  { name: 'Utility', tone: 'good', field: 'utility', filters: { kind: 'utility' } },
];
const TICKS = [1, 0.75, 0.5, 0.25, 0];
const percent = (fraction: number): string => `${100 * fraction}%`;

/** Joins neighbours that ran the same cases. */
function Lines({ trend }: { trend: TrendPoint[] }): ReactNode {
  const x = (index: number): string => percent((index + 0.5) / trend.length);
  return (
    <svg aria-hidden>
      {SERIES.flatMap(({ field, tone }) =>
        trend.map(({ run, comparable }, index) => {
          const [from, to] = [trend[index - 1]?.run.totals[field], run.totals[field]];
          if (!from || !to || !comparable) return null;
          const ends = {
            x1: x(index - 1),
            x2: x(index),
            y1: percent(1 - from.value),
            y2: percent(1 - to.value),
          };
          return <line key={`${field}${index}`} className={`tone-${tone} ${field}`} {...ends} />;
        }),
      )}
    </svg>
  );
}

function Mark({ point: { run, targetVersion }, series }: { point: TrendPoint; series: Series }): ReactNode {
  const rate = run.totals[series.field];
  if (!rate) return null;
  const summary = `${series.name} on v${targetVersion.number}: ${formatPercent(rate.value)} (${formatCount(rate.count)} of ${formatCount(rate.of)}), 95% interval ${formatPercent(rate.low)} to ${formatPercent(rate.high)}`;
  return (
    <div className={`trend-mark tone-${series.tone} ${series.field}`}>
      <i style={{ bottom: percent(rate.low), height: percent(rate.high - rate.low) }} />
      <Link
        to={resultsLink(run.id, series.filters)}
        style={{ bottom: percent(rate.value) }}
        title={summary}
        aria-label={summary}
      >
        <span>{formatPercent(rate.value)}</span>
      </Link>
    </div>
  );
}

export function TrendCard({ campaign: { name, trend } }: { campaign: TestedCampaign }): ReactNode {
  const manyTargets = new Set(trend.map(({ targetVersion }) => targetVersion.target.id)).size > 1;
  return (
    <Card
      title="Across target versions"
      description={`${name}, with 95% intervals`}
      actions={SERIES.map(({ name, tone, field }) => (
        <span key={name} className={`legend tone-${tone} ${field}`}>
          {name}
        </span>
      ))}
    >
      <div className="trend">
        <div className="trend-axis" aria-hidden>
          {TICKS.map((tick) => (
            <span key={tick}>{percent(tick)}</span>
          ))}
        </div>
        <div className="trend-plot">
          <Lines trend={trend} />
          {trend.map((point) => (
            <div key={point.run.id} className="trend-column">
              {SERIES.map((series) => (
                <Mark key={series.name} point={point} series={series} />
              ))}
            </div>
          ))}
        </div>
        <div className="trend-labels">
          {trend.map(({ run, comparable, targetVersion: { number, target } }) => (
            <Link key={run.id} to={`/runs/${run.id}`} className="truncate">
              v{number} {manyTargets && target.name}
              {!comparable && <small>Other cases</small>}
              {unanswered(run) > 0 && <small>{formatCount(unanswered(run))} with no verdict</small>}
            </Link>
          ))}
        </div>
      </div>
    </Card>
  );
}
