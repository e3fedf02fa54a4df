import type { Transaction } from '../../platform/database.ts';
import { RedoubtError } from '../../platform/errors.ts';
import type { Actor, Principal } from '../../platform/principal.ts';

/** Whether the organization's rule lets the principal approve what this author made. */
export async function mayApproveWorkOf(
  db: Transaction,
  principal: Principal,
  author: Actor,
): Promise<boolean> {
  if (author.userId !== principal.actor.userId) return true;
  const organization = await db.organization.findUniqueOrThrow({ where: { id: principal.organizationId } });
  return !organization.requireSeparateApprover;
}

export async function requireSeparateApprover(
  db: Transaction,
  principal: Principal,
  author: Actor,
): Promise<void> {
  if (!(await mayApproveWorkOf(db, principal, author))) {
    throw new RedoubtError(
      'FORBIDDEN',
      'This organization requires that someone other than the author approves.',
    );
  }
}
