import { hashJson, hashText } from '../../../platform/hash.ts';
import type { Statements } from '../../../platform/postgres/pipeline.ts';
import { storableJson } from '../../../platform/storable.ts';
import type { Recording } from '../../../runner/record.ts';
import { recordHits, settleHits, undoOvertaken, type HitCampaign } from '../../findings/record-hits.ts';

/** A recording with its row as it goes to the database. */
export type Unwritten = Recording & { json: string };

/** Done as each result comes, so that the database does not wait for a whole batch to be hashed. */
export function toUnwritten(recording: Recording): Unwritten {
  const { row, reply } = recording;
  const hashes = {
    responseHash: reply === null ? null : hashText(reply),
    transcriptHash: hashJson(row.content),
  };
  return { ...recording, json: storableJson({ ...row, ...hashes }) };
}

/** Stores results with their transcripts, and their findings if the run is a campaign's. */
export async function writeResults(
  tx: Statements,
  campaign: HitCampaign | null,
  targetIds: string[],
  batch: Unwritten[],
): Promise<void> {
  const hits = batch.flatMap(({ hit }) => hit ?? []);
  if (campaign && hits.length > 0) await recordHits(tx, campaign, hits);
  const rows = `[${batch.map(({ json }) => json).join(',')}]`;
  await tx.$executeRaw`
    WITH batch AS (
      SELECT * FROM jsonb_to_recordset(${rows}::jsonb) AS row (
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
