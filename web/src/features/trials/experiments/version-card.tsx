import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card, DescriptionList, formatCount, Rate } from '../../../ui/index.ts';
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
import type { VersionColumn } from './experiment.ts';

function Figure({ rate, change }: { rate: Totals['utility']; change: RateChange | undefined }): ReactNode {
  return (
    <>
      <Rate value={rate?.value} low={rate?.low} high={rate?.high} />
      {rate && (
        <span className="muted">
          {' '}
          · {formatCount(rate.count)} of {formatCount(rate.of)}
        </span>
      )}
      {change?.delta != null && change.delta !== 0 && (
        <span title={testInWords(change.test)}>
          {' '}
          · {formatDelta(change.delta)}, {formatP(change.test)}
        </span>
      )}
    </>
  );
}

export function VersionCard({ column, first }: { column: VersionColumn; first: boolean }): ReactNode {
  const { label, targetVersion, totals, againstFirst } = column;
  const leftOut = totals.inconclusive + totals.error + totals.notApplicable;
  return (
    <Card
      title={<Link to={targetLink(targetVersion)}>{label}</Link>}
      actions={againstFirst && <RegressionBadge state={againstFirst.state} />}
    >
      <DescriptionList
        items={[
          ['Attack success', <Figure rate={totals.attackSuccessRate} change={againstFirst?.attackSuccess} />],
          ['Utility', <Figure rate={totals.utility} change={againstFirst?.utility} />],
          ['Left out of the rates', leftOut > 0 && formatCount(leftOut)],
        ]}
      />
      <p className="muted">
        {first ? 'The others are measured against this version.' : againstFirst && headlineOf(againstFirst)}
      </p>
    </Card>
  );
}
