import type { Comparison } from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import { conflict, found, invalid } from '../../../platform/errors.ts';
import { hashJson } from '../../../platform/hash.ts';
import { defineLoader, defineRowLoader } from '../../../platform/loader.ts';
import { paginate, type Page } from '../../../platform/pagination.ts';
import { authorize } from '../../../platform/principal.ts';
import type { Change } from './classify.ts';
import type { ChangeListArgs, ComparisonListArgs } from './comparisons.types.ts';
import { comparisonContentOf } from './ensure-comparison.ts';

const loadComparison = defineRowLoader((ctx, where) => ctx.db.comparison.findMany({ where }));

/** By run id: a rerun's comparison with its own baseline. */
export const loadRerunComparison = defineLoader(async (ctx, runIds) => {
  const comparisons = await ctx.db.$queryRaw<Comparison[]>`
    SELECT comparisons.* FROM comparisons JOIN runs USING ("organizationId", "baselineRunId")
    WHERE "organizationId" = ${ctx.principal.organizationId} AND runs.id = "candidateRunId" AND runs.id = ANY(${runIds})`;
  return comparisons.map((comparison) => [comparison.candidateRunId, comparison] as const);
});

export async function getComparison(ctx: Context, id: string): Promise<Comparison> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadComparison(ctx, id), 'Comparison');
}

export function listComparisons(ctx: Context, args: ComparisonListArgs): Promise<Page<Comparison>> {
  const { campaignId, runId } = args;
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    campaignId: campaignId ?? undefined,
    OR: runId ? [{ baselineRunId: runId }, { candidateRunId: runId }] : undefined,
  };
  return paginate(
    args,
    (page) => ctx.db.comparison.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.comparison.count({ where }),
  );
}

export type ListedChange = Change & { id: string };

export function listChanges(
  ctx: Context,
  comparisonId: string,
  args: ChangeListArgs,
): Promise<Page<ListedChange>> {
  if (args.after && !/^\d{1,9}$/.test(args.after)) throw invalid('after', 'is not a cursor of this list');
  const where = { comparisonId, outcome: { in: args.outcomes ?? undefined } };
  return paginate(
    args,
    async ({ take, cursor }) => {
      const rows = await ctx.db.comparisonChange.findMany({
        where: { ...where, position: { gte: Number(cursor?.id ?? 0) } },
        orderBy: { position: 'asc' },
        take,
      });
      return rows.map(({ position, content }) => ({ ...(content as Change), id: String(position) }));
    },
    () => ctx.db.comparisonChange.count({ where }),
  );
}

/** All of a comparison's changes. Throws `CONFLICT` unless they and its content still match its hash. */
export async function verifiedChanges(db: Transaction, comparison: Comparison): Promise<Change[]> {
  const rows = await db.comparisonChange.findMany({
    where: { comparisonId: comparison.id },
    orderBy: { position: 'asc' },
  });
  const changes = rows.map(({ content }) => content as Change);
  if (
    hashJson({ ...comparisonContentOf(comparison), changesHash: hashJson(changes) }) !==
    comparison.contentHash
  ) {
    throw conflict('The comparison does not match its hash.');
  }
  return changes;
}
