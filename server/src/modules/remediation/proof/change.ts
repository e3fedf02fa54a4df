import type { Finding, Prisma, Proof } from '../../../generated/prisma/client.ts';
import type { Platform } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import { lockFinding } from '../../findings/lock.ts';
import { findProof } from './read.ts';

/** A proof changes only under its finding's lock, so a job that is delivered twice takes no step twice. */
export async function lockProof(
  tx: Transaction,
  organizationId: string,
  id: string,
): Promise<{ proof: Proof; finding: Finding }> {
  const { findingId } = await findProof(tx, organizationId, id);
  const finding = await lockFinding(tx, organizationId, findingId);
  return { finding, proof: await findProof(tx, organizationId, id) };
}

export async function changeProof(
  { events }: Platform,
  tx: Transaction,
  { id }: Proof,
  data: Prisma.ProofUpdateInput,
): Promise<Proof> {
  await events.publish(tx, 'proof', id);
  return tx.proof.update({ where: { id }, data });
}
