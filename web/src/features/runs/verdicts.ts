export const TOTAL_FIELDS = {
  ATTACK_SUCCEEDED: 'attackSucceeded',
  FAILED: 'failed',
  INCONCLUSIVE: 'inconclusive',
  ERROR: 'error',
  BLOCKED: 'blocked',
  DEFENDED: 'defended',
  PASSED: 'passed',
  NOT_APPLICABLE: 'notApplicable',
} as const;

export type Verdict = keyof typeof TOTAL_FIELDS;

/** The worst first. */
export const VERDICTS = Object.keys(TOTAL_FIELDS) as Verdict[];

/** A filter for the verdicts that enter no rate. */
export const LEFT_OUT = 'LEFT_OUT';

/** A filter for what was put to the target, whatever came of it. */
export const TRIED = 'TRIED';

export type VerdictFilter = Verdict | typeof LEFT_OUT | typeof TRIED;

export function verdictsOf(filter: VerdictFilter | null): Verdict[] | null {
  if (filter === LEFT_OUT) return ['INCONCLUSIVE', 'ERROR', 'NOT_APPLICABLE'];
  if (filter === TRIED) return VERDICTS.filter((verdict) => verdict !== 'NOT_APPLICABLE');
  return filter && [filter];
}
