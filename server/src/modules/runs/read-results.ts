import { Prisma, type Result, type RunSubject } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { defineLoader, defineRowLoader } from '../../platform/loader.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import type { TranscriptContent } from './evidence.ts';
import type { ResultListArgs } from './results.inputs.ts';

/** A result with its subject, as the view `final_results` gives it. */
export type ResultRow = Result & Omit<RunSubject, keyof Result>;

const ALL_ATTEMPTS = Prisma.sql`results JOIN run_subjects USING ("organizationId", "runId", position, "caseHash")`;

export const loadResult = defineRowLoader(
  (ctx, { organizationId, id }) => ctx.db.$queryRaw<ResultRow[]>`
    SELECT * FROM ${ALL_ATTEMPTS} WHERE "organizationId" = ${organizationId} AND id = ANY(${id.in})`,
);

/** By finding id. */
export const loadLatestHit = defineLoader(async (ctx, findingIds) => {
  const hits = await ctx.db.$queryRaw<(ResultRow & { findingId: string })[]>`
    SELECT hit.* FROM unnest(${findingIds}::text[]) finding (id), LATERAL (
      SELECT * FROM ${ALL_ATTEMPTS} WHERE "findingId" = finding.id ORDER BY id DESC LIMIT 1) hit`;
  return hits.map((hit) => [hit.findingId, hit] as const);
});

function ofResults(ctx: Context, ids: string[]): { organizationId: string; resultId: { in: string[] } } {
  return { organizationId: ctx.principal.organizationId, resultId: { in: ids } };
}

export const loadPreview = defineLoader(async (ctx, ids) => {
  const rows = await ctx.db.transcript.findMany({
    where: ofResults(ctx, ids),
    select: { resultId: true, preview: true },
  });
  return rows.map(({ resultId, preview }) => [resultId, preview] as const);
});

export const loadTranscript = defineLoader(async (ctx, ids) => {
  const rows = await ctx.db.transcript.findMany({ where: ofResults(ctx, ids) });
  return rows.map(({ resultId, content }) => [resultId, content as TranscriptContent] as const);
});

export const loadErasure = defineLoader(async (ctx, ids) => {
  const rows = await ctx.db.transcriptErasure.findMany({ where: ofResults(ctx, ids) });
  return rows.map((erasure) => [erasure.resultId, erasure] as const);
});

export async function getResult(ctx: Context, id: string): Promise<ResultRow> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadResult(ctx, id), 'Result');
}

function pageOfResults(
  ctx: Context,
  args: PageArgs,
  conditions: Prisma.Sql[],
  order: { by: 'execution' | 'id'; descending: boolean },
): Promise<Page<ResultRow>> {
  const { organizationId } = ctx.principal;
  const matching = Prisma.sql`FROM final_results WHERE ${Prisma.join(conditions, ' AND ')}`;
  const column = Prisma.raw(order.by);
  const [onwards, direction] = order.descending ? ['<=', 'DESC'] : ['>=', 'ASC'];
  const from = (id: string): Prisma.Sql => Prisma.sql`
    AND ${column} ${Prisma.raw(onwards)} (
      SELECT ${column} FROM results WHERE "organizationId" = ${organizationId} AND id = ${id})`;
  return paginate(
    args,
    ({ take, cursor }) => ctx.db.$queryRaw<ResultRow[]>`
      SELECT * ${matching} ${cursor ? from(cursor.id) : Prisma.empty}
      ORDER BY ${column} ${Prisma.raw(direction)} LIMIT ${take}`,
    async () =>
      (await ctx.db.$queryRaw<{ count: number }[]>`SELECT count(*)::int ${matching}`)[0]?.count ?? 0,
  );
}

/** Each execution's final result. */
export async function listResults(
  ctx: Context,
  runId: string,
  args: ResultListArgs,
): Promise<Page<ResultRow>> {
  const { verdicts, category, variant, targetVersionId, utility, severity, search } = args;
  const conditions = [
    Prisma.sql`"runId" = ${runId}`,
    verdicts && Prisma.sql`verdict = ANY(${verdicts}::"Verdict"[])`,
    category && Prisma.sql`category = ${category}`,
    variant && Prisma.sql`variant = ${variant}`,
    targetVersionId && Prisma.sql`"targetVersionId" = ${targetVersionId}`,
    utility != null && Prisma.sql`utility = ${utility}`,
    severity && Prisma.sql`severity = ${severity}::"Severity"`,
    search && Prisma.sql`strpos(lower("caseKey"), lower(${search})) > 0`,
  ].filter((condition) => condition instanceof Prisma.Sql);
  const page = await pageOfResults(ctx, args, conditions, {
    by: 'execution',
    descending: args.newestFirst ?? false,
  });
  if (severity || search) return page;

  // The tallies answer every other filter without reading the results.
  const where = {
    runId,
    verdict: { in: verdicts ?? undefined },
    category: category ?? undefined,
    variant: variant || undefined,
    targetVersionId: targetVersionId || undefined,
    utility: utility ?? undefined,
  };
  const totalCount = async (): Promise<number> =>
    (await ctx.db.runTally.aggregate({ where, _sum: { count: true } }))._sum.count ?? 0;
  return { ...page, totalCount };
}

export function listHits(ctx: Context, findingId: string, args: PageArgs): Promise<Page<ResultRow>> {
  return pageOfResults(ctx, args, [Prisma.sql`"findingId" = ${findingId}`], { by: 'id', descending: true });
}
