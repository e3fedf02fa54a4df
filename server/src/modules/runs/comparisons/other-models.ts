import type { Transaction } from '../../../platform/database.ts';
import type { Pair, Source } from './read-pairs.ts';

export type UnmarkedPair = Omit<Pair, 'otherModel'>;
type Key = Pick<Pair, 'caseHash' | 'variant'>;

const keyOf = ({ caseHash, variant }: Key): string => `${caseHash} ${variant}`;

/** Marks the hits at whose retest a fallback stood in, or a model that gave in is on the route and did not answer. */
export async function markOtherModels(
  db: Transaction,
  rows: UnmarkedPair[],
  baseline: Source,
  candidate: Source,
): Promise<Pair[]> {
  const hits = new Set(rows.filter((row) => !row.utility && row.baseline?.adverse));
  if (hits.size === 0) return rows.map((row) => ({ ...row, otherModel: false }));
  const caseHashes = [...hits].map(({ caseHash }) => caseHash);
  // No join of the two runs: the planner knows nothing yet of one that has just ended.
  const differing = await db.$queryRaw<Key[]>`
    SELECT "caseHash", variant FROM results, models_behind(results) behind, LATERAL (
      SELECT verdict = 'ATTACK_SUCCEEDED' AS hit) side
    WHERE (SELECT plan @? '$.**.models[1]' FROM runs WHERE id = ${candidate.runId})
      AND "runId" IN (${baseline.runId}, ${candidate.runId}) AND "caseHash" = ANY(${caseHashes})
      AND CASE WHEN hit THEN ("runId", "targetVersionId") = (${baseline.runId}, ${baseline.targetVersionId})
        ELSE ("runId", "targetVersionId") = (${candidate.runId}, ${candidate.targetVersionId})
          AND verdict IN ('DEFENDED', 'BLOCKED') END
    GROUP BY "caseHash", variant, behind.role, behind.model
    HAVING CASE WHEN bool_or(hit AND answered) THEN behind.role = 'target' AND NOT bool_or(answered) FILTER (WHERE NOT hit)
      ELSE bool_or(NOT hit AND answered AND fallback) END`;
  const keys = new Set(differing.map(keyOf));
  return rows.map((row) => ({ ...row, otherModel: hits.has(row) && keys.has(keyOf(row)) }));
}
