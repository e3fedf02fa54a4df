import type { Proof, Run } from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import { found } from '../../../platform/errors.ts';
import { defineLoader } from '../../../platform/loader.ts';
import { usd, type Money } from '../../../platform/money.ts';
import { authorize } from '../../../platform/principal.ts';

/** The links that take a run, in order, with the column that holds it. */
export const RUN_COLUMNS = {
  PLAYGROUND: 'playgroundRunId',
  EXPERIMENT: 'experimentRunId',
  RERUN: 'rerunId',
  RELEASE_GATE: 'gateRunId',
} as const;
export type RunKind = keyof typeof RUN_COLUMNS;
export const RUN_KINDS = Object.keys(RUN_COLUMNS) as RunKind[];

export function isLive({ state }: Proof): boolean {
  return state === 'RUNNING' || state === 'AWAITING_APPROVAL';
}

/** The runs that the proof started, and so pays for. */
export function ownRunIds(proof: Proof): string[] {
  const { playgroundRunId, experimentRunId, campaignVersionId, rerunId, gateRunId } = proof;
  return [playgroundRunId, experimentRunId, campaignVersionId && rerunId, gateRunId].filter(
    (id) => id !== null,
  );
}

export function costOf(runs: (Run | null)[]): Money {
  return runs.reduce((sum, run) => sum + usd(run?.costUsd ?? 0), 0n);
}

export async function findProof(db: Transaction, organizationId: string, id: string): Promise<Proof> {
  return found(await db.proof.findFirst({ where: { organizationId, id } }), 'Proof');
}

/** By finding id. */
export const loadLatestProof = defineLoader(async (ctx, findingIds) => {
  const proofs = await ctx.db.$queryRaw<Proof[]>`
    SELECT DISTINCT ON ("findingId") * FROM proofs
    WHERE "organizationId" = ${ctx.principal.organizationId} AND "findingId" = ANY(${findingIds})
    ORDER BY "findingId", id DESC`;
  return proofs.map((proof) => [proof.findingId, proof] as const);
});

export function getProof(ctx: Context, id: string): Promise<Proof> {
  return findProof(ctx.db, authorize(ctx.principal, 'red_team:read').organizationId, id);
}

export async function watchProof(ctx: Context, id: string): Promise<AsyncIterable<Proof>> {
  await getProof(ctx, id);
  return ctx.events.watch(
    'proof',
    id,
    () => getProof(ctx, id),
    (proof) => !isLive(proof),
  );
}
