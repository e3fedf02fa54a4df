import { z } from 'zod';
import type { PackVersion, Prisma } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict, found, invalid } from '../../platform/errors.ts';
import { parse, rationaleSchema } from '../../platform/parse.ts';
import { authorize, type Actor, type Principal } from '../../platform/principal.ts';
import { storableJson } from '../../platform/storable.ts';
import { recordAudit } from '../access/audit.ts';
import { requireSeparateApprover } from '../artifacts/approval.ts';
import { caseFilter } from './case-filter.ts';
import type { Decision, ReviewAttackCasesInput } from './inputs.types.ts';
import { lockPackVersion, requireDraft, type LockedVersion } from './lock.ts';

/** The rule is about who wrote the cases: a reviewer who only drops rejected ones has authored nothing. */
export async function requireOthersCases(
  tx: Transaction,
  principal: Principal,
  where: Prisma.AttackCaseWhereInput,
): Promise<void> {
  const own = await tx.attackCase.findFirst({
    where: { ...where, createdBy: { path: ['userId'], equals: principal.actor.userId } },
    select: { createdBy: true },
  });
  if (own) await requireSeparateApprover(tx, principal, own.createdBy as Actor);
}

/** Records one decision for each matching case that is still proposed. A trigger moves the cases' states. */
export async function decideCases(
  tx: Transaction,
  principal: Principal,
  version: LockedVersion,
  matching: Prisma.AttackCaseWhereInput,
  { decision, rationale }: { decision: Decision; rationale: string | null },
): Promise<void> {
  const where = { AND: matching, packVersionId: version.id, state: 'PROPOSED' } as const;
  if (decision === 'APPROVED') await requireOthersCases(tx, principal, where);
  const ids = (await tx.attackCase.findMany({ where, select: { id: true } })).map(({ id }) => id);
  if (ids.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO case_decisions ("attackCaseId", "organizationId", decision, rationale, "decidedBy")
    SELECT id, ${version.organizationId}, ${decision}::"CaseState", ${rationale}, ${storableJson(principal.actor)}::jsonb
    FROM unnest(${ids}::text[]) AS id`;
  const action = decision === 'APPROVED' ? 'case.approve' : 'case.reject';
  await recordAudit(tx, principal, action, version, { count: ids.length, rationale });
}

/** The version that the cases belong to. */
async function versionOfCases(tx: Transaction, organizationId: string, ids: string[]): Promise<string> {
  const cases = await tx.attackCase.findMany({
    where: { organizationId, id: { in: ids } },
    select: { packVersionId: true },
  });
  const { packVersionId } = found(cases.length === new Set(ids).size ? cases[0] : null, 'Attack case');
  if (cases.some((each) => each.packVersionId !== packVersionId)) {
    throw invalid('ids', 'The cases must belong to one pack version.');
  }
  return packVersionId;
}

const idsSchema = z.array(z.string()).min(1).max(25_000);

export async function reviewAttackCases(ctx: Context, input: ReviewAttackCasesInput): Promise<PackVersion> {
  const { organizationId } = authorize(ctx.principal, 'red_team:approve');
  const { decision, packVersionId, filter } = input;
  const ids = input.ids && parse(idsSchema, input.ids, 'ids');
  if (ids ? packVersionId != null || filter != null : packVersionId == null) {
    throw invalid('input', 'Give either ids, or packVersionId with an optional filter.');
  }
  const needsReason = decision === 'REJECTED' || input.rationale?.trim();
  const rationale = needsReason ? parse(rationaleSchema, input.rationale ?? '', 'rationale') : null;

  return ctx.db.$transaction(async (tx) => {
    const versionId = packVersionId ?? (await versionOfCases(tx, organizationId, ids ?? []));
    const version = requireDraft(await lockPackVersion(tx, organizationId, versionId));
    const matching = ids ? { id: { in: ids } } : caseFilter(filter ?? {});
    const decided =
      ids && (await tx.attackCase.findFirst({ where: { ...matching, state: { not: 'PROPOSED' } } }));
    if (decided) {
      throw conflict(`The case "${decided.caseKey}" is already ${decided.state.toLowerCase()}.`);
    }
    await decideCases(tx, ctx.principal, version, matching, { decision, rationale });
    return version;
  });
}
