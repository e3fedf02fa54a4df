import { z } from 'zod';
import type { Invitation, Role, User } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { invalid, RedoubtError } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';
import { newId } from '../../platform/ids.ts';
import { closedObject, nameSchema, parse, withoutNulls } from '../../platform/parse.ts';
import type { Actor } from '../../platform/principal.ts';
import { createAccount, passwordSchema } from './accounts.ts';
import { recordAudit } from './audit.ts';
import { requireExchange, type CallerContext } from './caller.ts';
import { identifySession } from './identify.ts';
import { pending } from './invitations.ts';
import { switchOrganization } from './organizations.ts';
import { canGrant, ROLE_SCOPES } from './roles.ts';
import { tryPassword } from './sign-in.ts';

export interface InvitationOffer {
  organizationName: string;
  email: string;
  role: Role;
  hasAccount: boolean;
}

function notValid(): RedoubtError {
  return new RedoubtError(
    'NOT_FOUND',
    'This invitation is unknown, used, revoked or expired. Ask for a new one.',
  );
}

/** Like a key, an invitation is worth no more than its maker may give now. */
export async function findInvitation(db: Transaction, token: string): Promise<Invitation> {
  const invitation = await db.invitation.findFirst({ where: { tokenHash: hashText(token), ...pending() } });
  if (!invitation) throw notValid();
  const { userId } = invitation.createdBy as Actor;
  const maker = await db.member.findFirst({ where: { organizationId: invitation.organizationId, userId } });
  if (!maker || !canGrant({ role: maker.role, scopes: new Set(ROLE_SCOPES[maker.role]) }, invitation.role))
    throw notValid();
  return invitation;
}

export async function spendInvitation(tx: Transaction, { id }: Invitation): Promise<void> {
  const { count } = await tx.invitation.updateMany({
    where: { id, ...pending() },
    data: { acceptedAt: new Date() },
  });
  if (count === 0) throw notValid();
}

/** Returns the organization's id. */
export async function joinAs(
  tx: Transaction,
  user: User,
  { organizationId, role }: { organizationId: string; role: Role },
): Promise<string> {
  await tx.member.create({ data: { id: newId(), organizationId, userId: user.id, role } });
  const actor = { userId: user.id, name: user.name, keyName: null };
  await recordAudit(tx, { organizationId, actor }, 'member.join', user, { role });
  return organizationId;
}

export async function readInvitation({ db }: CallerContext, token: string): Promise<InvitationOffer> {
  const { organizationId, email, role } = await findInvitation(db, token);
  const organization = await db.organization.findUniqueOrThrow({ where: { id: organizationId } });
  return {
    organizationName: organization.name,
    email,
    role,
    hasAccount: (await db.user.count({ where: { email } })) > 0,
  };
}

const acceptSchema = closedObject({ token: z.string(), name: z.string().optional(), password: z.string() });
const newAccountSchema = z.object({ name: nameSchema, password: passwordSchema });

/** Joins, and signs in. The link alone never opens an existing account: that takes its password. */
export async function acceptInvitation(ctx: CallerContext, input: unknown): Promise<void> {
  requireExchange(ctx);
  const given = parse(acceptSchema, withoutNulls(input));
  const invitation = await findInvitation(ctx.db, given.token);
  const { organizationId, email } = invitation;
  const existing = await ctx.db.user.findUnique({ where: { email } });
  if (existing && !(await tryPassword(ctx, email, given.password))) throw invalid('password', 'is wrong');

  await ctx.db.$transaction(async (tx) => {
    await spendInvitation(tx, invitation);
    const user = existing ?? (await createAccount(tx, { ...parse(newAccountSchema, given), email }));
    await joinAs(tx, user, invitation);
  });

  if (!existing) await tryPassword(ctx, email, given.password);
  if (ctx.caller.sessionId) ctx.caller = await identifySession(ctx, ctx.caller.sessionId);
  await switchOrganization(ctx, organizationId);
}
