import type { PackVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict } from '../../platform/errors.ts';
import { parse, rationaleSchema } from '../../platform/parse.ts';
import { authorize, type Principal } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { markCandidate } from '../artifacts/registry.ts';
import type { Decision, ReviewRiskPackInput } from './inputs.types.ts';
import { lockPackVersion, requireDraft, type LockedVersion } from './lock.ts';
import { decideCases, requireOthersCases } from './review-cases.ts';

async function decidePack(
  tx: Transaction,
  principal: Principal,
  version: LockedVersion,
  decision: Decision,
  rationale: string,
): Promise<PackVersion> {
  const { id, name } = version;
  if (decision === 'APPROVED') {
    const proposed = await tx.attackCase.count({ where: { packVersionId: id, state: 'PROPOSED' } });
    const rejected = await tx.attackCase.count({ where: { packVersionId: id, state: 'REJECTED' } });
    if (proposed + rejected > 0) {
      const next = rejected > 0 ? 'Make a new version without the rejected ones.' : 'Review them first.';
      throw conflict(
        `Every case of "${name}" must be approved first: ${proposed} proposed, ${rejected} rejected. ${next}`,
        { proposed, rejected },
      );
    }
    await requireOthersCases(tx, principal, { packVersionId: id });
    await markCandidate(tx, id);
  }
  const action = decision === 'APPROVED' ? 'pack.approve' : 'pack.reject';
  await recordAudit(tx, principal, action, version, { rationale });
  return tx.packVersion.update({
    where: { id },
    data: { state: decision, rationale, reviewedBy: principal.actor, reviewedAt: new Date() },
  });
}

/** Approves the cases that are still proposed, then the version. An approved version stays as it is. */
export async function approveWholePack(
  tx: Transaction,
  principal: Principal,
  packVersionId: string,
  reason: string,
): Promise<PackVersion> {
  const { organizationId } = authorize(principal, 'red_team:approve');
  const rationale = parse(rationaleSchema, reason, 'rationale');
  const version = await lockPackVersion(tx, organizationId, packVersionId);
  if (version.state === 'APPROVED') return version;
  await decideCases(tx, principal, requireDraft(version), {}, { decision: 'APPROVED', rationale });
  return decidePack(tx, principal, version, 'APPROVED', rationale);
}

export async function reviewRiskPack(ctx: Context, input: ReviewRiskPackInput): Promise<PackVersion> {
  const { organizationId } = authorize(ctx.principal, 'red_team:approve');
  const rationale = parse(rationaleSchema, input.rationale, 'rationale');
  return ctx.db.$transaction(async (tx) => {
    const version = requireDraft(await lockPackVersion(tx, organizationId, input.packVersionId));
    return decidePack(tx, ctx.principal, version, input.decision, rationale);
  });
}
