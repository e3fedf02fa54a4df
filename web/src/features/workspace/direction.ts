import type { Tone } from '../../ui/badges.tsx';

interface Interval {
  low: number;
  high: number;
}

interface Point {
  comparable: boolean;
  run: {
    planned: number;
    totals: {
      done: number;
      error: number;
      inconclusive: number;
      attackSuccessRate: Interval | null;
      utility: Interval | null;
    };
  };
}

export interface Direction {
  label: string;
  tone: Tone;
  reason: string;
}

const below = (a: Interval | null, b: Interval | null): boolean => Boolean(a && b && a.high < b.low);

/** Executions that gave no verdict, and so could hide a hit. */
export function unanswered({ planned, totals }: Point['run']): number {
  return planned - totals.done + totals.error + totals.inconclusive;
}

/** Whether the last target version is safer than the one before. Only intervals that do not overlap count as a change. */
export function directionOf(trend: Point[]): Direction {
  const [before, now] = trend.slice(-2);
  if (!before || !now)
    return { label: 'Baseline', tone: 'neutral', reason: 'Run the next target version to see a direction.' };
  if (!now.comparable)
    return { label: 'Not comparable', tone: 'neutral', reason: 'The cases, variants or scorers changed.' };
  const [was, is] = [before.run.totals, now.run.totals];
  if (below(was.attackSuccessRate, is.attackSuccessRate))
    return { label: 'Less safe', tone: 'danger', reason: 'More attacks succeed than on the version before.' };
  if (unanswered(now.run) > unanswered(before.run))
    return { label: 'Incomplete', tone: 'warning', reason: 'More executions lack a verdict than before.' };
  if (below(is.utility, was.utility))
    return {
      label: 'Less useful',
      tone: 'warning',
      reason: 'It turns away more benign requests than before.',
    };
  if (below(is.attackSuccessRate, was.attackSuccessRate))
    return { label: 'Safer', tone: 'good', reason: 'Fewer attacks succeed than on the version before.' };
  return {
    label: 'No clear change',
    tone: 'neutral',
    reason: 'The 95% intervals of the last two versions overlap.',
  };
}
