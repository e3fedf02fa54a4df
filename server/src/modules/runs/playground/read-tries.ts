import type { ArtifactVersion, PlaygroundTry } from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import { found } from '../../../platform/errors.ts';
import { defineLoader, defineRowLoader } from '../../../platform/loader.ts';
import { paginate, type Page } from '../../../platform/pagination.ts';
import { authorize } from '../../../platform/principal.ts';
import type { TryListArgs } from './playground.types.ts';

const loadTry = defineRowLoader((ctx, where) => ctx.db.playgroundTry.findMany({ where }));

/** By try id: the target's version that has exactly the content which was tried. */
export const loadSavedVersion = defineLoader(async (ctx, ids) => {
  const versions = await ctx.db.$queryRaw<(ArtifactVersion & { tryId: string })[]>`
    SELECT tried.id AS "tryId", version.* FROM playground_tries tried JOIN artifact_versions version
      ON version."artifactId" = tried."targetId" AND version."contentHash" = tried."targetHash"
    WHERE tried."organizationId" = ${ctx.principal.organizationId} AND tried.id = ANY(${ids})`;
  return versions.map((version) => [version.tryId, version] as const);
});

export async function getTry(ctx: Context, id: string): Promise<PlaygroundTry> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadTry(ctx, id), 'Try');
}

export function listTries(ctx: Context, args: TryListArgs): Promise<Page<PlaygroundTry>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    findingId: args.findingId ?? undefined,
    attackCaseId: args.attackCaseId ?? undefined,
    targetId: args.targetId ?? undefined,
  };
  return paginate(
    args,
    (page) => ctx.db.playgroundTry.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.playgroundTry.count({ where }),
  );
}
