import { z } from 'zod';
import type { SigningKey } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { conflict, found } from '../../platform/errors.ts';
import { closedObject, parse, rationaleSchema, withoutNulls } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { createKey, lockSigning } from './keys.ts';
import type { RotateSigningKeyInput, WithdrawSigningKeyInput } from './reports.inputs.ts';

const rotationSchema = closedObject({ rationale: rationaleSchema });
const withdrawalSchema = closedObject({ keyId: z.string(), rationale: rationaleSchema });

const subjectOf = ({ id, version }: SigningKey): { id: string; name: string } => ({
  id,
  name: `Signing key ${version}`,
});

export function rotateSigningKey(ctx: Context, input: RotateSigningKeyInput): Promise<SigningKey> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  const detail = parse(rotationSchema, withoutNulls(input));
  return ctx.db.$transaction(async (tx) => {
    await lockSigning(tx, organizationId);
    await tx.signingKey.updateMany({
      where: { organizationId, retiredAt: null },
      data: { retiredAt: new Date(), sealedPrivateKey: null },
    });
    const key = await createKey(ctx, tx);
    await recordAudit(tx, ctx.principal, 'signing_key.rotate', subjectOf(key), detail);
    return key;
  });
}

/** For a key that may have been stolen: nothing that it signed can be told from a forgery. */
export function withdrawSigningKey(ctx: Context, input: WithdrawSigningKeyInput): Promise<SigningKey> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  const { keyId: id, rationale } = parse(withdrawalSchema, withoutNulls(input));
  return ctx.db.$transaction(async (tx) => {
    await lockSigning(tx, organizationId);
    const key = found(await tx.signingKey.findFirst({ where: { organizationId, id } }), 'Signing key');
    if (!key.retiredAt) throw conflict('This is the current key. Rotate it first.');
    if (key.withdrawnAt) throw conflict('This key has already been withdrawn.');
    const reports = await tx.report.findMany({
      where: { organizationId, signingKeyId: id },
      select: { id: true },
    });
    const { count: reportsRevoked } = await tx.reportRevocation.createMany({
      data: reports.map((report) => ({
        organizationId,
        reportId: report.id,
        rationale,
        revokedBy: ctx.principal.actor,
      })),
      skipDuplicates: true,
    });
    await recordAudit(tx, ctx.principal, 'signing_key.withdraw', subjectOf(key), {
      rationale,
      reportsRevoked,
    });
    return tx.signingKey.update({ where: { id }, data: { withdrawnAt: new Date() } });
  });
}
