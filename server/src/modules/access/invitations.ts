import type { Invitation, Role } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { conflict, found, invalid } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';
import { newId } from '../../platform/ids.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { parse } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { emailSchema } from './accounts.ts';
import { recordAudit } from './audit.ts';
import type { CallerContext } from './caller.ts';
import { LOCAL_OPERATOR } from './local-operator.ts';
import { grantorOf, requireGrant } from './roles.ts';
import { newToken } from './tokens.ts';

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export function pending(): { acceptedAt: null; revokedAt: null; expiresAt: { gt: Date } } {
  return { acceptedAt: null, revokedAt: null, expiresAt: { gt: new Date() } };
}

export function listInvitations(ctx: Context, args: PageArgs): Promise<Page<Invitation>> {
  const where = { ...authorize(ctx.principal, 'org:manage'), ...pending() };
  return paginate(
    args,
    (page) => ctx.db.invitation.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.invitation.count({ where }),
  );
}

/** Makes a link for the inviter to pass on, in place of any earlier one for that address. No mail is sent. */
export async function inviteMember(
  ctx: CallerContext,
  input: { email: string; role: Role },
): Promise<Invitation & { link: string }> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  const { role } = input;
  requireGrant(grantorOf(ctx), role);
  const email = parse(emailSchema, input.email, 'email');
  if (email === LOCAL_OPERATOR.email) throw invalid('email', 'is reserved for the command line');
  const token = newToken();
  return ctx.db.$transaction(async (tx) => {
    if (await tx.member.findFirst({ where: { organizationId, user: { email } } })) {
      throw conflict(`${email} is already a member.`);
    }
    await tx.invitation.updateMany({
      where: { organizationId, email, ...pending() },
      data: { revokedAt: new Date() },
    });
    const invitation = await tx.invitation.create({
      data: {
        id: newId(),
        organizationId,
        email,
        role,
        tokenHash: hashText(token),
        createdBy: ctx.principal.actor,
        expiresAt: new Date(Date.now() + LIFETIME_MS),
      },
    });
    await recordAudit(tx, ctx.principal, 'invitation.create', { id: invitation.id, name: email }, { role });
    return { ...invitation, link: `${ctx.config.publicUrl}/red-team/invitation?token=${token}` };
  });
}

export async function revokeInvitation(ctx: Context, id: string): Promise<Invitation> {
  const where = { ...authorize(ctx.principal, 'org:manage'), id };
  return ctx.db.$transaction(async (tx) => {
    const invitation = found(await tx.invitation.findFirst({ where }), 'Invitation');
    const { count } = await tx.invitation.updateMany({
      where: { id, ...pending() },
      data: { revokedAt: new Date() },
    });
    if (count === 0) throw conflict('This invitation is already used, revoked or expired.');
    await recordAudit(tx, ctx.principal, 'invitation.revoke', { id, name: invitation.email });
    return invitation;
  });
}
