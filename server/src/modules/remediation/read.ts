import type { RemediationLink } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { defineLoader } from '../../platform/loader.ts';
import { paginate, type Page } from '../../platform/pagination.ts';
import { readChains } from './chain.ts';
import type { LinkListArgs } from './remediation.inputs.ts';

/** By finding id. */
export const loadChain = defineLoader(async (ctx, findingIds) => {
  const chains = await readChains(ctx.db, ctx.principal.organizationId, findingIds);
  return chains.map((chain) => [chain.findingId, chain] as const);
});

export function listLinks(
  ctx: Context,
  findingId: string,
  args: LinkListArgs,
): Promise<Page<RemediationLink>> {
  const where = { organizationId: ctx.principal.organizationId, findingId, kind: args.kind ?? undefined };
  return paginate(
    args,
    (page) => ctx.db.remediationLink.findMany({ where, orderBy: { number: 'desc' }, ...page }),
    () => ctx.db.remediationLink.count({ where }),
  );
}
