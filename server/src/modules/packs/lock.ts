import type { PackVersion } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict, found } from '../../platform/errors.ts';

/** With its pack's name, for the audit log. */
export type LockedVersion = PackVersion & { name: string };

/** Reviewers of one version take turns, until the transaction ends. */
export async function lockPackVersion(
  tx: Transaction,
  organizationId: string,
  id: string,
): Promise<LockedVersion> {
  const [version] = await tx.$queryRaw<LockedVersion[]>`
    SELECT v.*, a.name FROM pack_versions v JOIN artifacts a ON a.id = v."packId"
    WHERE v."organizationId" = ${organizationId} AND v.id = ${id} FOR NO KEY UPDATE OF v`;
  return found(version, 'Risk pack version');
}

export function requireDraft(version: LockedVersion): LockedVersion {
  if (version.state === 'DRAFT') return version;
  throw conflict(`This version of "${version.name}" is already ${version.state.toLowerCase()}.`);
}
