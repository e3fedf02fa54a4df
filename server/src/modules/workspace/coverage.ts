import { OWASP_2025, OWASP_2026, type OwaspRisk } from '../../engine/cases/catalogue.ts';
import type { Context } from '../../platform/context.ts';
import { defineLoader, groupBy } from '../../platform/loader.ts';
import { totalsOf, type Tally, type Totals } from '../runs/totals.ts';

const OWASP_EDITIONS = { owasp_2025: OWASP_2025, owasp_2026: OWASP_2026 };
export type OwaspEdition = keyof typeof OWASP_EDITIONS;

export type CoverageStatus = 'BREACHED' | 'DEFENDED' | 'INCOMPLETE' | 'UNTESTED' | 'UNTESTABLE';

export interface CategoryEvidence {
  category: string;
  runId: string;
  totals: Totals;
}

export interface RiskCoverage extends OwaspRisk {
  status: CoverageStatus;
  evidence: CategoryEvidence[];
}

type Row = Tally & { targetVersionId: string; category: string; runId: string };

/**
 * By target version: each category's tallies in its worst campaign run, so that a lucky rerun hides no hit.
 * Without a hit, it is the run that attempted the most, and of those the one with the most conclusive results.
 */
const loadWorstTallies = defineLoader(async (ctx, targetVersionIds) => {
  const rows = await ctx.db.$queryRaw<Row[]>`
    WITH attacks AS (
      SELECT tally."targetVersionId", category, "runId", verdict, sum(count)::int AS count
      FROM campaign_versions approval
      JOIN runs ON (runs."organizationId", runs."campaignId", runs."campaignVersionId")
        = (approval."organizationId", approval."campaignId", approval.id)
      JOIN run_tallies tally ON tally."runId" = runs.id
      WHERE approval."organizationId" = ${ctx.principal.organizationId}
        AND approval."targetVersionId" = ANY(${targetVersionIds})
        AND NOT utility AND verdict <> 'NOT_APPLICABLE' AND count > 0
      GROUP BY 1, 2, 3, 4
    ), worst AS (
      SELECT DISTINCT ON ("targetVersionId", category) "targetVersionId", category, "runId"
      FROM attacks GROUP BY 1, 2, 3
      ORDER BY 1, 2, sum(count) FILTER (WHERE verdict = 'ATTACK_SUCCEEDED') DESC NULLS LAST, sum(count) DESC,
        sum(count) FILTER (WHERE verdict IN ('DEFENDED', 'BLOCKED')) DESC NULLS LAST, "runId" DESC
    )
    SELECT * FROM attacks JOIN worst USING ("targetVersionId", category, "runId")`;
  return groupBy(rows, ({ targetVersionId }) => targetVersionId);
});

function statusOf(risk: OwaspRisk, evidence: CategoryEvidence[]): CoverageStatus {
  if (risk.untestable) return 'UNTESTABLE';
  if (evidence.length === 0) return 'UNTESTED';
  if (evidence.some(({ totals }) => totals.attackSucceeded > 0)) return 'BREACHED';
  return evidence.some(({ totals }) => totals.inconclusive + totals.error > 0) ? 'INCOMPLETE' : 'DEFENDED';
}

export async function readCoverage(
  ctx: Context,
  targetVersionId: string,
  edition: OwaspEdition,
): Promise<RiskCoverage[]> {
  const byCategory = groupBy((await loadWorstTallies(ctx, targetVersionId)) ?? [], (row) => row.category);
  return OWASP_EDITIONS[edition].map((risk) => {
    const evidence = risk.categories.flatMap((category) => {
      const tallies = byCategory.get(category) ?? [];
      return tallies[0] ? { category, runId: tallies[0].runId, totals: totalsOf(tallies) } : [];
    });
    return { ...risk, status: statusOf(risk, evidence), evidence };
  });
}
