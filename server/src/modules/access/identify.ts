import type { Platform } from '../../platform/context.ts';
import { hashText } from '../../platform/hash.ts';
import type { Caller, Identify } from './caller.ts';
import { ROLE_SCOPES } from './roles.ts';

const BAD_KEY: Caller = { refusal: 'The API key is unknown, revoked or expired.' };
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
  // A key never exceeds what its creator may do now.
  const scopes = new Set(ROLE_SCOPES[member.role].filter((scope) => key.scopes.includes(scope)));
  const actor = { userId, name: member.user.name, keyName: key.name };
  return { user: member.user, role: member.role, principal: { organizationId, actor, scopes } };
}

export function createIdentify(platform: Platform): Identify {
  return async ({ authorization }) => {
    const secret = /^Bearer\s+(.*)$/i.exec(authorization ?? '')?.[1];
    return secret === undefined ? {} : identifyKey(platform, secret.trim());
  };
}
