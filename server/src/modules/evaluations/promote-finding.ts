import type { CandidateCase, GoldenCase } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict, found } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import { parse, rationaleSchema } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { reviewedCandidate } from './candidate.ts';
import { lockEvaluation } from './save-evaluation.ts';

export interface Promotion {
  candidate: CandidateCase;
  goldenCase: GoldenCase;
  /** False if the finding was already an active golden case of the evaluation. */
  created: boolean;
}

/** Makes the finding a golden case that every later gate of the evaluation runs. Repeating it creates nothing new. */
export async function promoteFinding(
  ctx: Context,
  tx: Transaction,
  { findingId, evaluationId, ...request }: { findingId: string; evaluationId: string; rationale: string },
): Promise<Promotion> {
  const { organizationId } = authorize(ctx.principal, 'red_team:approve');
  const rationale = parse(rationaleSchema, request.rationale, 'rationale');
  const finding = found(await tx.finding.findFirst({ where: { organizationId, id: findingId } }), 'Finding');
  const evaluation = await lockEvaluation(tx, organizationId, evaluationId);
  if (finding.state !== 'CONFIRMED' && finding.state !== 'REMEDIATING') {
    throw conflict('Only a confirmed or remediating finding can be promoted.', { state: finding.state });
  }
  const candidate = await reviewedCandidate(tx, ctx.principal, finding, rationale);
  const identity = { organizationId, evaluationId, findingId, candidateCaseId: candidate.id };
  const active = await tx.goldenCase.findFirst({ where: { ...identity, state: 'ACTIVE_GATE' } });
  if (active) return { candidate, goldenCase: active, created: false };

  const goldenCase = await tx.goldenCase.create({
    data: { ...identity, id: newId(), rationale, promotedBy: ctx.principal.actor },
  });
  const subject = { id: goldenCase.id, name: finding.caseKey };
  await recordAudit(tx, ctx.principal, 'golden_case.promote', subject, {
    evaluation: evaluation.name,
    rationale,
  });
  return { candidate, goldenCase, created: true };
}
