import type { Organization } from '../../generated/prisma/client.ts';
import type { Scope } from '../../platform/principal.ts';
import type { Caller, CallerContext } from './caller.ts';
import { listOrganizations } from './organizations.ts';

export interface View extends Pick<Caller, 'user' | 'role'> {
  organization: Organization;
  scopes: Scope[];
  organizations: () => Promise<Organization[]>;
  hasPassword: () => Promise<boolean>;
}

export async function viewOf(ctx: CallerContext): Promise<View> {
  const { organizationId, scopes, actor } = ctx.principal;
  return {
    user: ctx.caller.user,
    role: ctx.caller.role,
    scopes: [...scopes],
    organization: await ctx.db.organization.findUniqueOrThrow({ where: { id: organizationId } }),
    organizations: () => listOrganizations(ctx),
    hasPassword: async () =>
      (await ctx.db.account.count({ where: { userId: actor.userId, password: { not: null } } })) > 0,
  };
}
