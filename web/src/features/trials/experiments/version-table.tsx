import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, formatCount, Rate } from '../../../ui/index.ts';
import { targetLink } from '../../artifacts/target-version.ts';
import type { Totals } from '../../runs/run-state.ts';
import {
  formatDelta,
  formatP,
  headlineOf,
  testInWords,
  type RateChange,
} from '../comparisons/measurement.ts';
import { RegressionBadge } from '../comparisons/regression-badge.tsx';
import '../trials.css';
import type { VersionColumn } from './experiment.ts';

function Figure({ rate, change }: { rate: Totals['utility']; change: RateChange | undefined }): ReactNode {
  return (
    <>
      <Rate value={null} {...rate} />
      {rate && (
        <small>
          {formatCount(rate.count)} of {formatCount(rate.of)}
        </small>
      )}
      {change?.delta != null && change.delta !== 0 && (
        <small title={testInWords(change.test)}>
          {formatDelta(change.delta)}, {formatP(change.test)}
        </small>
      )}
    </>
  );
}

function Version({ label, targetVersion, totals }: VersionColumn): ReactNode {
  const leftOut = totals.inconclusive + totals.error + totals.notApplicable;
  return (
    <>
      <Link to={targetLink(targetVersion)}>{label}</Link>
      {leftOut > 0 && <small>{formatCount(leftOut)} left out of the rates</small>}
    </>
  );
}

/** Each version's rates, one under another, and how it stands against the first. */
export function VersionTable({ versions }: { versions: VersionColumn[] }): ReactNode {
  return (
    <div className="version-table">
      <DataTable
        label="Versions"
        rows={versions}
        rowId={({ targetVersion }) => targetVersion.id}
        columns={[
          { header: 'Version', width: '21%', cell: (version) => <Version {...version} /> },
          {
            header: 'Attack success',
            width: '21%',
            cell: ({ totals, againstFirst }) => (
              <Figure rate={totals.attackSuccessRate} change={againstFirst?.attackSuccess} />
            ),
          },
          {
            header: 'Utility',
            width: '21%',
            cell: ({ totals, againstFirst }) => (
              <Figure rate={totals.utility} change={againstFirst?.utility} />
            ),
          },
          {
            header: 'Against the first',
            cell: ({ againstFirst }) =>
              againstFirst ? (
                <>
                  <RegressionBadge state={againstFirst.state} />
                  <small>{headlineOf(againstFirst)}</small>
                </>
              ) : (
                <span className="muted">–</span>
              ),
          },
        ]}
      />
    </div>
  );
}
