import type { Role, User } from '../../../generated/prisma/client.ts';
import type { Platform } from '../../../platform/context.ts';
import { lockName, type Transaction } from '../../../platform/database.ts';
import { RedoubtError } from '../../../platform/errors.ts';
import { newId } from '../../../platform/ids.ts';
import { findInvitation, joinAs, spendInvitation } from '../accept-invitation.ts';
import { recordAudit } from '../audit.ts';
import { firstOrganization } from '../first-organization.ts';
import { LOCAL_OPERATOR } from '../local-operator.ts';
import { isSetupRequired } from '../setup-link.ts';
import type { Identity } from './provider.ts';

/** The sign-in page has a sentence for each. */
export type Refusal =
  'expired' | 'declined' | 'unverified' | 'uninvited' | 'other_address' | 'other_identity';

export function refuse(refusal: Refusal): RedoubtError {
  return new RedoubtError('UNAUTHENTICATED', `Single sign-on was refused: ${refusal}.`, { refusal });
}

/** An account that has the address becomes this person's alone: whoever chose its password never proved that address. */
async function takeOver(platform: Platform, tx: Transaction, user: User, issuer: string): Promise<void> {
  if (await tx.account.findFirst({ where: { userId: user.id, providerId: issuer } })) {
    throw refuse('other_identity');
  }
  await tx.account.deleteMany({ where: { userId: user.id } });
  await tx.session.deleteMany({ where: { userId: user.id } });
  await platform.events.publish(tx, 'access', user.id);
}

async function accountOf(
  platform: Platform,
  tx: Transaction,
  { issuer, subject, email, name }: Identity,
): Promise<{ user: User; isNew: boolean }> {
  const link = { providerId: issuer, accountId: subject };
  const linked = await tx.account.findFirst({ where: link, include: { user: true } });
  if (linked) return { user: linked.user, isNew: false };

  if (!email || email === LOCAL_OPERATOR.email) throw refuse('unverified');
  const existing = await tx.user.findUnique({ where: { email } });
  if (existing) await takeOver(platform, tx, existing, issuer);
  const user = existing ?? (await tx.user.create({ data: { id: newId(), email, name: name ?? email } }));
  await tx.account.create({ data: { id: newId(), userId: user.id, ...link } });
  return { user, isNew: !existing };
}

/** Finds or makes the account of someone for whom the provider vouches. If they end up in no organization, nothing is kept. */
export function admit(
  platform: Platform,
  identity: Identity,
  { invitationToken, defaultRole }: { invitationToken?: string; defaultRole?: Role },
): Promise<{ userId: string; organizationId: string }> {
  return platform.db.$transaction(async (tx) => {
    await lockName(tx, `identity ${identity.subject}`);
    const { user, isNew } = await accountOf(platform, tx, identity);
    let joined: string | undefined;
    if (invitationToken) {
      const invitation = await findInvitation(tx, invitationToken);
      if (invitation.email !== user.email) throw refuse('other_address');
      await spendInvitation(tx, invitation);
      joined = await joinAs(tx, user, invitation);
    } else if (isNew && defaultRole && !(await isSetupRequired(tx))) {
      // Only a new account, so that someone who was removed stays out.
      joined = await joinAs(tx, user, {
        organizationId: (await firstOrganization(tx)).id,
        role: defaultRole,
      });
    }
    const member = await tx.member.findFirst({
      where: { userId: user.id, organizationId: joined },
      orderBy: { id: 'asc' },
    });
    if (!member) throw refuse('uninvited');
    const { organizationId } = member;
    const actor = { userId: user.id, name: user.name, keyName: null };
    await recordAudit(tx, { organizationId, actor }, 'user.sign_in', user, { issuer: identity.issuer });
    return { userId: user.id, organizationId };
  });
}
