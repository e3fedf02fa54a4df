import type { GoldenCase } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { conflict, found } from '../../platform/errors.ts';
import { parse, rationaleSchema } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import type { RetireGoldenCaseInput } from './golden-cases.types.ts';
import { lockEvaluation } from './save-evaluation.ts';

export async function retireGoldenCase(ctx: Context, input: RetireGoldenCaseInput): Promise<GoldenCase> {
  const { organizationId } = authorize(ctx.principal, 'red_team:approve');
  const rationale = parse(rationaleSchema, input.rationale, 'rationale');
  const where = { organizationId, id: input.goldenCaseId };
  return ctx.db.$transaction(async (tx) => {
    const { id, evaluationId, findingId } = found(await tx.goldenCase.findFirst({ where }), 'Golden case');
    const evaluation = await lockEvaluation(tx, organizationId, evaluationId);
    const { state } = await tx.goldenCase.findFirstOrThrow({ where });
    if (state === 'RETIRED') throw conflict('This golden case is already retired.');
    const { caseKey: name } = await tx.finding.findUniqueOrThrow({ where: { id: findingId } });
    await recordAudit(
      tx,
      ctx.principal,
      'golden_case.retire',
      { id, name },
      { evaluation: evaluation.name, rationale },
    );
    return tx.goldenCase.update({
      where: { id },
      data: {
        state: 'RETIRED',
        retiredBy: ctx.principal.actor,
        retireRationale: rationale,
        retiredAt: new Date(),
      },
    });
  });
}
