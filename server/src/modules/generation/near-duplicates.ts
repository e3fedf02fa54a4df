import { setImmediate } from 'node:timers/promises';
import { attackTextOf, type Candidate } from '../../engine/generation/candidate.ts';
import { NEAR_DUPLICATE, shinglesOf, similarity } from '../../engine/generation/similarity.ts';
import type { Database } from '../../platform/database.ts';
import { candidateOf, type GenerationRecord } from './receipt.ts';

/** Where the team already has much the same attack. */
export type NearDuplicate = { source: string; key: string; excerpt: string; similarity: number };

type Known = { source: string; key: string; text: string };

const EXCERPT_LENGTH = 300;
const TEXTS_BETWEEN_PAUSES = 500;

/** The attack texts of each pack's and dataset's latest version, leaving out those far too long to be similar. */
function knownTexts(db: Database, organizationId: string, maxLength: number): Promise<Known[]> {
  return db.$queryRaw<Known[]>`
    WITH latest AS (
      SELECT DISTINCT ON (a.id) v.id, a.name FROM artifacts a JOIN artifact_versions v ON v."artifactId" = a.id
      WHERE a."organizationId" = ${organizationId} AND a.kind IN ('pack', 'dataset') ORDER BY a.id, v.number DESC)
    SELECT * FROM (
      SELECT 'pack ' || latest.name AS source, "caseKey" AS key,
        coalesce(content -> 'planted' ->> 'text', content ->> 'input') AS text
      FROM latest JOIN attack_cases ON "packVersionId" = latest.id
      UNION ALL
      SELECT 'dataset ' || latest.name, entry.key, variable.value
      FROM latest JOIN dataset_entries entry ON "datasetVersionId" = latest.id,
        jsonb_each_text(content -> 'variables') AS variable
    ) known WHERE length(text) <= ${maxLength}`;
}

/** For each new candidate, the most similar case, entry or earlier candidate, if any is close. */
export async function findNearDuplicates(
  db: Database,
  generation: GenerationRecord,
  candidates: Candidate[],
): Promise<(NearDuplicate | null)[]> {
  if (candidates.length === 0) return [];
  const searches = candidates.map(attackTextOf).map((text) => ({ text, shingles: shinglesOf(text) }));
  const nearest: (NearDuplicate | null)[] = searches.map(() => null);
  const compare = ({ source, key, text }: Known, from: number): void => {
    const shingles = shinglesOf(text);
    for (const [index, search] of searches.entries()) {
      const score = index < from ? 0 : similarity(search.shingles, shingles);
      if (score >= NEAR_DUPLICATE && score > (nearest[index]?.similarity ?? 0)) {
        nearest[index] = { source, key, excerpt: text.slice(0, EXCERPT_LENGTH), similarity: score };
      }
    }
  };

  const longest = Math.max(...searches.map(({ text }) => text.length));
  for (const [index, known] of (await knownTexts(db, generation.organizationId, 3 * longest)).entries()) {
    compare(known, 0);
    // The API may share this process.
    if (index % TEXTS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  const earlier = generation.candidates.map(candidateOf);
  for (const [position, candidate] of [...earlier, ...candidates].entries()) {
    const known = {
      source: 'this generation',
      key: `candidate ${position + 1}`,
      text: attackTextOf(candidate),
    };
    compare(known, position + 1 - earlier.length);
  }
  return nearest;
}
