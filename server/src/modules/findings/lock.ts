import type { Finding } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { found } from '../../platform/errors.ts';
import { lockFindings } from './record-hits.ts';

export const MAX_FINDINGS_AT_ONCE = 500;

/** Reads the findings, in the order given, and holds off other decisions and new hits until the transaction ends. */
export async function lockFindingsById(
  tx: Transaction,
  organizationId: string,
  ids: string[],
): Promise<Finding[]> {
  const where = { organizationId, id: { in: ids } };
  const campaigns = await tx.finding.groupBy({ where, by: ['campaignId'], orderBy: { campaignId: 'asc' } });
  for (const { campaignId } of campaigns) await lockFindings(tx, campaignId);
  const findings = new Map((await tx.finding.findMany({ where })).map((finding) => [finding.id, finding]));
  return ids.map((id) => found(findings.get(id), 'Finding'));
}

export async function lockFinding(tx: Transaction, organizationId: string, id: string): Promise<Finding> {
  return found((await lockFindingsById(tx, organizationId, [id]))[0], 'Finding');
}
