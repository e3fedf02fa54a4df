import type { Severity } from '../../engine/cases/taxonomy.ts';
import type { Context } from '../../platform/context.ts';

export interface BacklogCell {
  severity: Severity;
  minAgeDays: number;
  maxAgeDays: number | null;
  count: number;
}

/** Where each age band starts, in days. */
const AGES = [0, 7, 30, 90];

/** Findings that nobody has closed, by severity and by the time since their first hit. */
export function readBacklog({ db, principal }: Context): Promise<BacklogCell[]> {
  return db.$queryRaw`
    SELECT severity, (${AGES}::int[])[band] AS "minAgeDays", (${AGES}::int[])[band + 1] AS "maxAgeDays", count(*)::int
    FROM findings, width_bucket(greatest(0, extract(day FROM now() - "firstSeenAt")::int), ${AGES}::int[]) band
    WHERE "organizationId" = ${principal.organizationId} AND state IN ('OPEN', 'TRIAGED', 'CONFIRMED', 'REMEDIATING')
    GROUP BY severity, band ORDER BY severity DESC, band`;
}
