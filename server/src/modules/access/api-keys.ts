import { z } from 'zod';
import type { ApiKey } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { conflict, found } from '../../platform/errors.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { closedObject, nameSchema, parse, withoutNulls } from '../../platform/parse.ts';
import { authorize, SCOPES } from '../../platform/principal.ts';
import { recordAudit } from './audit.ts';
import { issueKey } from './issue-key.ts';

export function listApiKeys(
  ctx: Context,
  args: PageArgs & { includeRevoked?: boolean | null },
): Promise<Page<ApiKey>> {
  const where = {
    ...authorize(ctx.principal, 'org:manage'),
    revokedAt: args.includeRevoked ? undefined : null,
  };
  return paginate(
    args,
    (page) => ctx.db.apiKey.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.apiKey.count({ where }),
  );
}

const keySchema = closedObject({
  name: nameSchema,
  scopes: z.array(z.enum(SCOPES)).min(1, 'choose at least one'),
  expiresAt: z
    .date()
    .refine((at) => at > new Date(), 'must be in the future')
    .optional(),
});

export async function createApiKey(ctx: Context, input: unknown): Promise<ApiKey & { secret: string }> {
  authorize(ctx.principal, 'org:manage');
  const key = parse(keySchema, withoutNulls(input));
  for (const scope of key.scopes) authorize(ctx.principal, scope);
  return ctx.db.$transaction((tx) => issueKey(tx, ctx.principal, key));
}

export async function revokeApiKey(ctx: Context, id: string): Promise<ApiKey> {
  const where = { ...authorize(ctx.principal, 'org:manage'), id };
  const revokedAt = new Date();
  return ctx.db.$transaction(async (tx) => {
    const key = found(await tx.apiKey.findFirst({ where }), 'API key');
    const { count } = await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
    if (count === 0) throw conflict('This key is already revoked.');
    await recordAudit(tx, ctx.principal, 'api_key.revoke', key);
    await ctx.events.publish(tx, 'access', key.userId);
    return { ...key, revokedAt };
  });
}
