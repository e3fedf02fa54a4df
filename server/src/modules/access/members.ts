import type { Member, Prisma, Role, User } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { lockName, type Transaction } from '../../platform/database.ts';
import { conflict, found } from '../../platform/errors.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import { containing } from '../../platform/search.ts';
import { recordAudit } from './audit.ts';
import type { CallerContext } from './caller.ts';
import { LOCAL_OPERATOR } from './local-operator.ts';
import { grantorOf, requireGrant } from './roles.ts';

export type MemberRow = Member & { user: User };

export function listMembers(
  ctx: Context,
  args: PageArgs & { search?: string | null; role?: Role | null },
): Promise<Page<MemberRow>> {
  const text = containing(args.search);
  const where: Prisma.MemberWhereInput = {
    ...authorize(ctx.principal, 'red_team:read'),
    role: args.role ?? undefined,
    user: text && { OR: [{ name: text }, { email: text }] },
  };
  return paginate(
    args,
    (page) => ctx.db.member.findMany({ where, include: { user: true }, orderBy: { id: 'asc' }, ...page }),
    () => ctx.db.member.count({ where }),
  );
}

/** The member, if the caller may take their role from them. One change at a time, so that two owners cannot both step down. */
async function lockMember(ctx: CallerContext, tx: Transaction, id: string, next?: Role): Promise<MemberRow> {
  const { organizationId } = ctx.principal;
  await lockName(tx, `members:${organizationId}`);
  const member = found(
    await tx.member.findFirst({ where: { organizationId, id }, include: { user: true } }),
    'Member',
  );
  requireGrant(grantorOf(ctx), member.role);
  if (member.role === 'owner' && next !== 'owner') {
    const owners = await tx.member.count({ where: { organizationId, role: 'owner' } });
    if (owners === 1) throw conflict('This is the last owner. Make someone else an owner first.');
  }
  await ctx.events.publish(tx, 'access', member.userId);
  return member;
}

export async function changeMemberRole(
  ctx: CallerContext,
  { id, role }: { id: string; role: Role },
): Promise<MemberRow> {
  authorize(ctx.principal, 'org:manage');
  requireGrant(grantorOf(ctx), role);
  return ctx.db.$transaction(async (tx) => {
    const member = await lockMember(ctx, tx, id, role);
    if (role === 'owner' && member.userId === LOCAL_OPERATOR.id) {
      throw conflict('The local operator cannot sign in, so it cannot be an owner.');
    }
    await tx.member.update({ where: { id }, data: { role } });
    await recordAudit(tx, ctx.principal, 'member.change_role', member.user, { from: member.role, to: role });
    return { ...member, role };
  });
}

export async function removeMember(ctx: CallerContext, id: string): Promise<MemberRow> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  return ctx.db.$transaction(async (tx) => {
    const member = await lockMember(ctx, tx, id);
    await tx.member.delete({ where: { id } });
    // Otherwise their old keys would work again if they were invited back.
    const keys = await tx.apiKey.updateMany({
      where: { organizationId, userId: member.userId, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    await recordAudit(tx, ctx.principal, 'member.remove', member.user, {
      role: member.role,
      keysRevoked: keys.count,
    });
    return member;
  });
}
