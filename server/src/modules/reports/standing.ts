import type { Transaction } from '../../platform/database.ts';

const FLAWS = {
  MISSING: 'There is no such report.',
  REVOKED: 'The report has been revoked.',
  EXPIRED: 'The report has expired.',
  OLD_KEY: 'The report is signed by a key that has since been rotated.',
};

/**
 * Null if the report is active and signed by the current key; otherwise why not. Triggers can ask the SQL function.
 * Take `lockSigning` first if the answer must hold until the transaction ends.
 */
export async function reportFlaw(
  db: Transaction,
  organizationId: string,
  reportId: string,
): Promise<string | null> {
  const [report] = await db.$queryRaw<{ flaw: keyof typeof FLAWS | null }[]>`
    SELECT report_flaw(id) AS flaw FROM reports WHERE "organizationId" = ${organizationId} AND id = ${reportId}`;
  if (!report) return FLAWS.MISSING;
  return report.flaw && FLAWS[report.flaw];
}
