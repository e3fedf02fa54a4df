import { expect } from 'vitest';
import type { TestDatabase } from './database.ts';

const BREACHES = {
  'an execution has more than one final result': `
    SELECT execution FROM final_results WHERE "runId" = $1 GROUP BY 1 HAVING count(*) > 1`,
  'a completed run lacks a result': `
    SELECT planned FROM runs WHERE id = $1 AND status = 'COMPLETED'
      AND planned <> (SELECT count(*) FROM final_results WHERE "runId" = $1 AND verdict <> 'ERROR')`,
  'the totals differ from the results': `
    SELECT * FROM (SELECT verdict, count(*) AS stored FROM final_results WHERE "runId" = $1 GROUP BY 1) stored
    FULL JOIN (SELECT verdict, sum(count) AS shown FROM run_tallies WHERE "runId" = $1 GROUP BY 1) shown USING (verdict)
    WHERE coalesce(stored, 0) <> coalesce(shown, 0)`,
  'a result has no transcript': `
    SELECT id FROM results WHERE "runId" = $1 AND NOT EXISTS (
      SELECT FROM transcripts WHERE ("organizationId", "resultId") = (results."organizationId", id))`,
  'a hit has no finding': `
    SELECT id FROM results WHERE "runId" = $1 AND verdict = 'ATTACK_SUCCEEDED' AND "findingId" IS NULL`,
  "a finding's hits differ from its results": `
    SELECT id FROM findings WHERE "campaignId" = (SELECT "campaignId" FROM runs WHERE id = $1)
      AND "hitCount" <> (SELECT count(*) FROM results WHERE "findingId" = findings.id)`,
  "a result's calls are not settled at its cost": `
    SELECT id FROM results WHERE "runId" = $1 AND (cardinality("modelCallIds")::bigint, "costUsd") <> (
      SELECT count(*), coalesce(sum(call."costUsd"), 0) FROM model_calls call
      WHERE call.id = ANY ("modelCallIds") AND state = 'settled')`,
  'a call is still reserved': `SELECT id FROM model_calls WHERE "ownerId" = $1 AND state = 'reserved'`,
  'the cost differs from the ledger': `
    SELECT "costUsd" FROM runs WHERE id = $1
      AND ("costUsd", "reservedUsd") <> (SELECT coalesce(sum("costUsd"), 0), 0.0 FROM model_calls WHERE "ownerId" = $1)`,
};

/** Fails unless the stored rows of an ended campaign run agree with each other. */
export async function auditRun({ sql }: Pick<TestDatabase, 'sql'>, runId: string) {
  const checks = Object.values(BREACHES).map(
    (query) => `(SELECT json_agg(breach) FROM (${query} LIMIT 5) breach)`,
  );
  const [{ found }] = await sql(`SELECT json_build_array(${checks.join(', ')}) AS found`, [runId]);
  const breaches = Object.keys(BREACHES).flatMap((name, index) =>
    found[index] ? [[name, found[index]]] : [],
  );
  expect(Object.fromEntries(breaches)).toEqual({});
}
