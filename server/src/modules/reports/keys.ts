import { calculateJwkThumbprint, exportJWK, generateKeyPair, importJWK, SignJWT } from 'jose';
import { z } from 'zod';
import { ALGORITHM, REPORT_TYPE, type ReportPayload } from '../../engine/reports/payload.ts';
import type { KeySet } from '../../engine/reports/verify.ts';
import type { SigningKey } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { lockName, type Transaction } from '../../platform/database.ts';
import { found } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';

const CURVE = { kty: 'OKP', crv: 'Ed25519' };

const bindingOf = ({ organizationId, id }: Pick<SigningKey, 'organizationId' | 'id'>): string =>
  `signing-key/${organizationId}/${id}`;

/** Holds off the organization's signing, rotation and revocation until the transaction ends. */
export function lockSigning(tx: Transaction, organizationId: string): Promise<void> {
  return lockName(tx, `signing/${organizationId}`);
}

export async function createKey({ principal, vault }: Context, tx: Transaction): Promise<SigningKey> {
  const { organizationId, actor: createdBy } = principal;
  const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  const { x, d } = z.object({ x: z.string(), d: z.string() }).parse(await exportJWK(privateKey));
  const key = { organizationId, id: await calculateJwkThumbprint({ ...CURVE, x }) };
  const version = (await tx.signingKey.count({ where: { organizationId } })) + 1;
  return tx.signingKey.create({
    data: { ...key, version, publicKey: x, sealedPrivateKey: vault.seal(d, bindingOf(key)), createdBy },
  });
}

/** An organization's first key is made when it first signs. */
export async function currentKey(ctx: Context, tx: Transaction): Promise<SigningKey> {
  const { organizationId } = ctx.principal;
  await lockSigning(tx, organizationId);
  return (
    (await tx.signingKey.findFirst({ where: { organizationId, retiredAt: null } })) ?? createKey(ctx, tx)
  );
}

export async function sign(vault: Vault, key: SigningKey, payload: ReportPayload): Promise<string> {
  const d = vault.open(found(key.sealedPrivateKey, 'Private key'), bindingOf(key));
  return new SignJWT(payload)
    .setProtectedHeader({ alg: ALGORITHM, typ: REPORT_TYPE, kid: key.id })
    .sign(await importJWK({ ...CURVE, x: key.publicKey, d }, ALGORITHM));
}

/** Retired keys stay published, so that what they signed can still be checked. */
export async function publishedKeys(db: Transaction, organizationId?: string): Promise<KeySet> {
  const keys = await db.signingKey.findMany({
    where: { organizationId, withdrawnAt: null },
    orderBy: { createdAt: 'desc' },
  });
  const revoked = await db.reportRevocation.findMany({
    where: { organizationId },
    select: { reportId: true },
    orderBy: { reportId: 'asc' },
  });
  return {
    keys: keys.map((key) => ({
      ...CURVE,
      x: key.publicKey,
      kid: key.id,
      alg: ALGORITHM,
      use: 'sig',
      organizationId: key.organizationId,
      version: key.version,
    })),
    revokedReports: revoked.map(({ reportId }) => reportId),
  };
}
