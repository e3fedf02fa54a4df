import { hashJson, hashText } from '../../../platform/hash.ts';
import type { Statements } from '../../../platform/postgres/pipeline.ts';
import { storableJson } from '../../../platform/storable.ts';
import type { Recording } from '../../../runner/record.ts';
import { recordHits, settleHits, undoOvertaken, type HitCampaign } from '../../findings/record-hits.ts';

/** Stores results with their transcripts, and their findings if the run is a campaign's. */
export async function writeResults(
  tx: Statements,
  campaign: HitCampaign | null,
  targetIds: string[],
  batch: Recording[],
): Promise<void> {
  const hits = batch.flatMap(({ hit }) => hit ?? []);
  if (campaign && hits.length > 0) await recordHits(tx, campaign, hits);
  const rows = batch.map(({ row, reply }) => ({
    ...row,
    responseHash: reply === null ? null : hashText(reply),
    transcriptHash: hashJson(row.content),
  }));
  await tx.$executeRaw`
    WITH batch AS (
      SELECT * FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS row (
        id text, "organizationId" text, "runId" text, position integer, execution integer, attempt integer,
        round integer, "executionKey" text, "caseHash" text, "targetVersionId" text, "targetHash" text, variant text,
        repeat integer, verdict "Verdict", "errorCode" text, checks jsonb, "responseHash" text, "transcriptHash" text,
        "modelCallIds" text[], model text, "providerStatus" integer, "costSource" text, "costUsd" numeric,
        "latencyMs" integer, fingerprint text, preview text, content jsonb)
    ), stored AS (
      INSERT INTO results
      SELECT id, "organizationId", "runId", position, execution, attempt,
        round, "executionKey", "caseHash", "targetVersionId", "targetHash", variant,
        repeat, verdict, "errorCode", checks, "responseHash", "transcriptHash",
        "modelCallIds", model, "providerStatus", "costSource", "costUsd",
        "latencyMs",
        CASE WHEN fingerprint IS NOT NULL THEN (
          SELECT id FROM findings WHERE ("campaignId", fingerprint) = (${campaign?.campaignId}::text, batch.fingerprint)
        ) END,
        fingerprint
      FROM batch
    )
    INSERT INTO transcripts SELECT "organizationId", id, preview, content FROM batch`;
  if (hits.length > 0) await (campaign ? settleHits(tx, campaign, hits) : undoOvertaken(tx, targetIds, hits));
}
