import type { Transaction } from '../../platform/database.ts';
import { newId } from '../../platform/ids.ts';
import type { Principal } from '../../platform/principal.ts';

/** Records a deed in the transaction that does it, so that neither exists without the other. `detail` holds no secret. */
export async function recordAudit(
  tx: Transaction,
  { organizationId, actor }: Pick<Principal, 'organizationId' | 'actor'>,
  action: `${string}.${string}`,
  subject: { id: string; name: string },
  detail: object = {},
): Promise<void> {
  await tx.auditRecord.createMany({
    data: {
      id: newId(),
      organizationId,
      action,
      subjectId: subject.id,
      subjectName: subject.name,
      detail,
      actor,
    },
  });
}
