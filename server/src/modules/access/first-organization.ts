import type { Organization } from '../../generated/prisma/client.ts';
import { lockName, type Transaction } from '../../platform/database.ts';
import { newId } from '../../platform/ids.ts';

/** The organization that the local operator works in and the first owner takes over. Holds the lock on setting up. */
export async function firstOrganization(tx: Transaction): Promise<Organization> {
  await lockName(tx, 'setup');
  return (
    (await tx.organization.findFirst({ orderBy: { id: 'asc' } })) ??
    (await tx.organization.create({ data: { id: newId(), name: 'My organization' } }))
  );
}
