import type { Platform } from '../../platform/context.ts';
import { hashText } from '../../platform/hash.ts';
import type { Caller, Identify } from './caller.ts';
import { ROLE_SCOPES } from './roles.ts';
import type { Sessions } from './sessions.ts';

const BAD_KEY: Caller = { refusal: 'The API key is unknown, revoked or expired.' };
const NO_ORGANIZATION = 'This account belongs to no organization. Ask an admin for an invitation.';
const LAST_USED_PRECISION_MS = 60_000;

export async function identifyKey({ db }: Pick<Platform, 'db'>, secret: string): Promise<Caller> {
  const now = new Date();
  const key = await db.apiKey.findUnique({ where: { secretHash: hashText(secret) } });
  if (!key || key.revokedAt || (key.expiresAt && key.expiresAt <= now)) return BAD_KEY;
  const { organizationId, userId } = key;
  const member = await db.member.findFirst({ where: { organizationId, userId }, include: { user: true } });
  if (!member) return BAD_KEY;

  if (now.getTime() - (key.lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    await db.apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: now } });
  }
  // Demoting a member must also weaken the keys that they made earlier.
  const scopes = new Set(ROLE_SCOPES[member.role].filter((scope) => key.scopes.includes(scope)));
  const actor = { userId, name: member.user.name, keyName: key.name };
  return { user: member.user, role: member.role, principal: { organizationId, actor, scopes } };
}

/** A session acts in the organization that it chose, or else in the first that its user joined. */
export async function identifySession({ db }: Pick<Platform, 'db'>, sessionId: string): Promise<Caller> {
  const session = await db.session.findUnique({
    where: { id: sessionId },
    include: { user: { include: { members: { orderBy: { id: 'asc' } } } } },
  });
  if (!session) return {};
  const { members, ...user } = session.user;
  const member = members.find((each) => each.organizationId === session.activeOrganizationId) ?? members[0];
  if (!member) return { user, sessionId, refusal: NO_ORGANIZATION };
  const { organizationId, role } = member;
  const actor = { userId: user.id, name: user.name, keyName: null };
  return { user, sessionId, role, principal: { organizationId, actor, scopes: new Set(ROLE_SCOPES[role]) } };
}

export function createIdentify(platform: Platform, sessions: Sessions): Identify {
  return async (headers) => {
    const secret = /^Bearer\s+(.*)$/i.exec(headers.authorization ?? '')?.[1];
    if (secret !== undefined) return identifyKey(platform, secret.trim());
    const sessionId = await sessions.find(headers);
    return sessionId ? identifySession(platform, sessionId) : {};
  };
}
