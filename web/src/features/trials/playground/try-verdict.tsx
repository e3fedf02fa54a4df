import type { ReactNode } from 'react';
import { StateBadge, VerdictBadge } from '../../../ui/index.ts';
import { isActive, type RunState } from '../../runs/run-state.ts';
import { worstOf } from './try.ts';

export function TryVerdict({ run }: { run: Pick<RunState, 'status' | 'planned' | 'totals'> }): ReactNode {
  const worst = worstOf(run.totals);
  // Clean repeats say nothing yet about those that are missing.
  const undecided = run.totals.done < run.planned && worst?.verdict !== 'ATTACK_SUCCEEDED';
  if (!worst || undecided || isActive(run)) return <StateBadge state={run.status} />;
  return (
    <span>
      <VerdictBadge verdict={worst.verdict} />{' '}
      {run.planned > 1 && (
        <span className="muted">
          {worst.count} of {run.planned}
        </span>
      )}
    </span>
  );
}
