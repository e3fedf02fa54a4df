import type { Report } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { invalid } from '../../platform/errors.ts';
import { loadTranscript } from '../runs/read-results.ts';
import { readRecords, START } from './evidence.ts';
import { payloadOf } from './read.ts';
import type { EvidencePart } from './reports.types.ts';

const RESULTS_IN_A_PART = 500;
const CURSOR = /^(\d{1,4}):(-1|\d{1,9}):(\d{1,9})$/;

/** The evidence bundle is these parts, joined in order. */
export async function readEvidencePart(
  ctx: Context,
  report: Report,
  after?: string | null,
): Promise<EvidencePart> {
  const startOf = (run: number): string => `${run}:${START.execution}:${START.attempt}`;
  const [, run, execution = 0, attempt = 0] = CURSOR.exec(after ?? startOf(0))?.map(Number) ?? [];
  if (run === undefined) throw invalid('after', "must be the previous part's `next`");
  const { evidence } = payloadOf(report);
  const runId = evidence[run]?.runId;
  const records = runId ? await readRecords(ctx.db, runId, { execution, attempt }, RESULTS_IN_A_PART) : [];
  const lines = await Promise.all(
    records.map(
      async (result) => `${JSON.stringify({ result, transcript: await loadTranscript(ctx, result.id) })}\n`,
    ),
  );
  const last = records[RESULTS_IN_A_PART - 1];
  const nextRun = run + 1 < evidence.length ? startOf(run + 1) : null;
  return { text: lines.join(''), next: last ? `${run}:${last.execution}:${last.attempt}` : nextRun };
}
