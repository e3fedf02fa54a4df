import type { Database, Transaction } from '../../platform/database.ts';
import type { Statements } from '../../platform/postgres/pipeline.ts';

const LEASE_SECONDS = 10;
export const RENEW_EVERY_MS = 3000;

/** A worker's hold on a generation. Another may take it once it expires. */
export interface Lease {
  id: string;
  organizationId: string;
  epoch: number;
}

/** Null if the generation has ended, or another worker holds it. */
export async function takeLease(tx: Transaction, id: string): Promise<Lease | null> {
  const [lease] = await tx.$queryRaw<Lease[]>`
    UPDATE generations
    SET status = 'RUNNING', epoch = epoch + 1, "leaseExpiresAt" = now() + make_interval(secs => ${LEASE_SECONDS})
    WHERE id = ${id} AND checksum IS NULL AND "leaseExpiresAt" < now()
    RETURNING id, "organizationId", epoch`;
  return lease ?? null;
}

/** Comes first in each of a worker's transactions, so that one whose lease was taken can neither spend nor write. */
export async function renewLease(tx: Statements, { id, epoch }: Lease): Promise<void> {
  const held = await tx.$queryRaw<unknown[]>`
    UPDATE generations SET "leaseExpiresAt" = now() + make_interval(secs => ${LEASE_SECONDS})
    WHERE id = ${id} AND epoch = ${epoch} AND checksum IS NULL RETURNING id`;
  if (held.length === 0) throw new Error(`Another worker has taken generation ${id}.`);
}

export async function releaseLease(db: Database, { id, epoch }: Lease): Promise<void> {
  await db.generation.updateMany({
    where: { id, epoch, checksum: null },
    data: { epoch: epoch + 1, leaseExpiresAt: new Date(0) },
  });
}

export async function unleasedGenerations(db: Database): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM generations WHERE checksum IS NULL AND "leaseExpiresAt" < now()`;
  return rows.map(({ id }) => id);
}
