import type { Finding } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { defineRowLoader } from '../../platform/loader.ts';
import { paginate, type Page } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import type { FindingListArgs } from './findings.types.ts';

export const loadFinding = defineRowLoader((ctx, where) => ctx.db.finding.findMany({ where }));

export async function getFinding(ctx: Context, id: string): Promise<Finding> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadFinding(ctx, id), 'Finding');
}

export function listFindings(ctx: Context, args: FindingListArgs): Promise<Page<Finding>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    campaignId: args.campaignId ?? undefined,
    state: { in: args.states ?? undefined },
    severity: { in: args.severities ?? undefined },
  };
  return paginate(
    args,
    (page) => ctx.db.finding.findMany({ where, orderBy: [{ severity: 'desc' }, { id: 'desc' }], ...page }),
    () => ctx.db.finding.count({ where }),
  );
}
