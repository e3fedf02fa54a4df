import type { Claims } from '../../engine/reports/fix.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict } from '../../platform/errors.ts';

export type LostCase = { caseKey: string; variant: string };

const KEYS_NAMED = 5;

/** The controls and entries that were served before the findings' fix, and are not by the linked runs. */
export function readUtilityLost(db: Transaction, findingIds: string[]): Promise<LostCase[]> {
  return db.$queryRaw`SELECT DISTINCT lost.* FROM unnest(${findingIds}::text[]) id, utility_lost(id) lost ORDER BY 1, 2`;
}

/** The first few, for a message. */
export function named(cases: LostCase[]): string {
  const keys = [...new Set(cases.map(({ caseKey }) => caseKey))];
  return `${keys.slice(0, KEYS_NAMED).join(', ')}${keys.length > KEYS_NAMED ? ' and more' : ''}`;
}

/** What the report says of lost utility. Throws if there is some that the signer has not acknowledged. */
export async function utilityLossClaim(
  db: Transaction,
  findingIds: string[],
  acknowledgement: string | undefined,
): Promise<Claims['utilityLoss']> {
  const cases = await readUtilityLost(db, findingIds);
  if (cases.length === 0) return undefined;
  if (acknowledgement !== undefined) return { cases, acknowledgement };
  throw conflict(
    `The fix no longer serves ordinary requests that were served before: ${named(cases)}. To sign all the same, give your reason in acknowledgeUtilityLoss. It stands in the report.`,
    { utilityLost: cases },
  );
}
