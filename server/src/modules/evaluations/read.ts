import type { Evaluation, Gate, GoldenCase } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { defineLoader, defineRowLoader } from '../../platform/loader.ts';
import { paginate, type Page } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import { containing } from '../../platform/search.ts';
import type { ArtifactListArgs } from '../artifacts/artifact.types.ts';
import type { GateListArgs } from './gates.types.ts';
import type { GoldenCaseListArgs } from './golden-cases.types.ts';
import { findOutcomes } from './outcome.ts';

export const loadEvaluation = defineRowLoader((ctx, where) => ctx.db.evaluation.findMany({ where }));
export const loadGate = defineRowLoader((ctx, where) => ctx.db.gate.findMany({ where }));
export const loadGoldenCase = defineRowLoader((ctx, where) => ctx.db.goldenCase.findMany({ where }));
export const loadCandidateCase = defineRowLoader((ctx, where) => ctx.db.candidateCase.findMany({ where }));

/** By gate id. */
export const loadOutcome = defineLoader(async (ctx, gateIds) => {
  const outcomes = await findOutcomes(ctx.db, ctx.principal.organizationId, gateIds);
  return outcomes.map((outcome) => [outcome.gateId, outcome] as const);
});

/** By evaluation id. */
export const loadLatestGate = defineLoader(async (ctx, evaluationIds) => {
  const gates = await ctx.db.$queryRaw<Gate[]>`
    SELECT DISTINCT ON ("evaluationId") * FROM gates
    WHERE "organizationId" = ${ctx.principal.organizationId} AND "evaluationId" = ANY(${evaluationIds})
    ORDER BY "evaluationId", id DESC`;
  return gates.map((gate) => [gate.evaluationId, gate] as const);
});

/** By evaluation id. */
export const loadActiveGoldenCount = defineLoader(async (ctx, evaluationIds) => {
  const groups = await ctx.db.goldenCase.groupBy({
    by: ['evaluationId'],
    where: {
      organizationId: ctx.principal.organizationId,
      evaluationId: { in: evaluationIds },
      state: 'ACTIVE_GATE',
    },
    _count: true,
  });
  return groups.map(({ evaluationId, _count }) => [evaluationId, _count] as const);
});

export async function getEvaluation(ctx: Context, id: string): Promise<Evaluation> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadEvaluation(ctx, id), 'Evaluation');
}

export async function getGate(ctx: Context, id: string): Promise<Gate> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadGate(ctx, id), 'Gate');
}

export async function getGoldenCase(ctx: Context, id: string): Promise<GoldenCase> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadGoldenCase(ctx, id), 'Golden case');
}

export function listEvaluations(ctx: Context, args: ArtifactListArgs): Promise<Page<Evaluation>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    name: { equals: args.name ?? undefined },
    AND: { name: containing(args.search) },
  };
  return paginate(
    args,
    (page) => ctx.db.evaluation.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.evaluation.count({ where }),
  );
}

export function listGates(ctx: Context, args: GateListArgs): Promise<Page<Gate>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    evaluationId: args.evaluationId ?? undefined,
    targetVersionId: args.targetVersionId ?? undefined,
  };
  return paginate(
    args,
    (page) => ctx.db.gate.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.gate.count({ where }),
  );
}

export function listGoldenCases(ctx: Context, args: GoldenCaseListArgs): Promise<Page<GoldenCase>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    evaluationId: args.evaluationId ?? undefined,
    findingId: args.findingId ?? undefined,
    state: args.state ?? undefined,
  };
  return paginate(
    args,
    (page) => ctx.db.goldenCase.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.goldenCase.count({ where }),
  );
}
