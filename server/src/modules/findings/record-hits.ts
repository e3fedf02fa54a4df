import type { Severity } from '../../engine/cases/taxonomy.ts';
import { lockName, PREPARED, type Transaction } from '../../platform/database.ts';
import { newId } from '../../platform/ids.ts';
import { storableJson } from '../../platform/storable.ts';
import type { FailureIdentity } from './fingerprint.ts';

export interface Hit extends FailureIdentity {
  fingerprint: string;
  attackCaseId: string;
  caseKey: string;
  technique: string;
  severity: Severity;
  confidence: number;
  scorerVersionId: string | null;
}

export interface HitCampaign {
  campaignId: string;
  ownerId: string;
  ownerName: string;
}

/** Holds off new hits of the campaign until the transaction ends. */
export function lockFindings(tx: Transaction, campaignId: string): Promise<void> {
  return lockName(tx, `findings/${campaignId}`);
}

/** Creates or updates the finding of each hit, and gives the findings' ids by fingerprint. */
export async function recordHits(
  tx: Transaction,
  campaign: HitCampaign,
  hits: Hit[],
): Promise<Map<string, string>> {
  const merged = new Map<string, Hit & { id: string; hitCount: number }>();
  for (const hit of hits) {
    const same = merged.get(hit.fingerprint);
    const confidence = Math.max(hit.confidence, same?.confidence ?? 0);
    merged.set(hit.fingerprint, {
      id: same?.id ?? newId(),
      hitCount: (same?.hitCount ?? 0) + 1,
      ...hit,
      confidence,
    });
  }
  const { campaignId, ownerId, ownerName } = campaign;
  const rows = storableJson([...merged.values()]);
  // Two runs of one campaign would otherwise lock the same findings in different orders.
  await lockFindings(tx, campaignId);
  const findings = await tx.$queryRaw<{ id: string; fingerprint: string; closedKin: string[] }[]>`${PREPARED}
    INSERT INTO findings AS finding (id, "organizationId", "campaignId", fingerprint, "targetVersionId", "attackCaseId",
      "caseHash", "caseKey", category, technique, variant, signature, "scorerVersionId", severity, confidence, "hitCount",
      "ownerId", "ownerName", "firstSeenAt", "lastSeenAt")
    SELECT id, "organizationId", ${campaignId}, fingerprint, "targetVersionId", "attackCaseId",
      "caseHash", "caseKey", category, technique, variant, signature, "scorerVersionId", severity, confidence, "hitCount",
      CASE WHEN severity >= 'high' THEN ${ownerId} END, CASE WHEN severity >= 'high' THEN ${ownerName} END, now(), now()
    FROM jsonb_populate_recordset(NULL::findings, ${rows}::jsonb)
    ON CONFLICT ("campaignId", fingerprint) DO UPDATE SET
      "hitCount" = finding."hitCount" + excluded."hitCount",
      "lastSeenAt" = greatest(finding."lastSeenAt", excluded."lastSeenAt"),
      severity = greatest(finding.severity, excluded.severity),
      confidence = greatest(finding.confidence, excluded.confidence)
    RETURNING id, fingerprint, ARRAY(
      SELECT kin.id FROM findings kin
      WHERE (kin."campaignId", kin."caseHash", kin.variant) = (finding."campaignId", finding."caseHash", finding.variant)
        AND kin.state IN ('RESOLVED', 'FALSE_POSITIVE', 'ACCEPTED_RISK')) AS "closedKin"`;

  // A closed finding recurs on any target version. Its state is left to a person.
  const recurred = findings.flatMap(({ closedKin }) => closedKin);
  if (recurred.length > 0)
    await tx.$executeRaw`UPDATE findings SET "recurredAt" = now() WHERE id = ANY(${recurred})`;
  return new Map(findings.map(({ fingerprint, id }) => [fingerprint, id]));
}
