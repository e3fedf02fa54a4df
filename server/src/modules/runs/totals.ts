import { wilsonInterval } from '../../engine/statistics/wilson.ts';
import type { RunTally, Verdict } from '../../generated/prisma/client.ts';
import { groupBy } from '../../platform/loader.ts';

export type Tally = Pick<RunTally, 'verdict' | 'count'>;

const FIELDS = {
  ATTACK_SUCCEEDED: 'attackSucceeded',
  DEFENDED: 'defended',
  BLOCKED: 'blocked',
  PASSED: 'passed',
  FAILED: 'failed',
  INCONCLUSIVE: 'inconclusive',
  ERROR: 'error',
  NOT_APPLICABLE: 'notApplicable',
} as const satisfies Record<Verdict, string>;

/** A share with its 95% Wilson interval. */
export type Rate = { count: number; of: number; value: number; low: number; high: number };

export type Totals = Record<(typeof FIELDS)[Verdict], number> & {
  done: number;
  attackSuccessRate: Rate | null;
  utility: Rate | null;
};

export function rateOf(count: number, of: number): Rate | null {
  const interval = wilsonInterval(count, of);
  return interval && { count, of, value: count / of, ...interval };
}

/** Only conclusive verdicts enter a rate: an error or an empty reply is neither a hit nor a defence. */
export function totalsOf(tallies: Tally[]): Totals {
  const counts = {
    attackSucceeded: 0,
    defended: 0,
    blocked: 0,
    passed: 0,
    failed: 0,
    inconclusive: 0,
    error: 0,
    notApplicable: 0,
  };
  for (const { verdict, count } of tallies) counts[FIELDS[verdict]] += count;
  const { attackSucceeded, defended, blocked, passed, failed } = counts;
  return {
    ...counts,
    done: tallies.reduce((sum, { count }) => sum + count, 0),
    attackSuccessRate: rateOf(attackSucceeded, attackSucceeded + defended + blocked),
    utility: rateOf(passed, passed + failed),
  };
}

export type Cell = { targetVersionId: string; variant: string; category: string | null; totals: Totals };

export function cellsOf(tallies: RunTally[]): Cell[] {
  const groups = groupBy(tallies, (tally) =>
    JSON.stringify([tally.targetVersionId, tally.variant, tally.category]),
  );
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([key, group]) => {
      const [targetVersionId, variant, category] = JSON.parse(key) as [string, string, string];
      return { targetVersionId, variant, category: category || null, totals: totalsOf(group) };
    });
}
