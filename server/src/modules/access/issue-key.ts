import type { ApiKey } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { hashText } from '../../platform/hash.ts';
import { newId } from '../../platform/ids.ts';
import type { Principal, Scope } from '../../platform/principal.ts';
import { recordAudit } from './audit.ts';
import { newToken } from './tokens.ts';

const SHOWN_CHARACTERS = 10;

/** Stores a key that acts as the given person. Its secret is known only in the result. */
export async function issueKey(
  tx: Transaction,
  by: Pick<Principal, 'organizationId' | 'actor'>,
  { name, scopes, expiresAt }: { name: string; scopes: readonly Scope[]; expiresAt?: Date },
): Promise<ApiKey & { secret: string }> {
  const secret = newToken('rdt_');
  const key = await tx.apiKey.create({
    data: {
      id: newId(),
      organizationId: by.organizationId,
      userId: by.actor.userId,
      name,
      prefix: secret.slice(0, SHOWN_CHARACTERS),
      secretHash: hashText(secret),
      scopes: [...new Set(scopes)],
      createdBy: by.actor,
      expiresAt,
    },
  });
  await recordAudit(tx, by, 'api_key.create', key, { scopes: key.scopes });
  return { ...key, secret };
}
