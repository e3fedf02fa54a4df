import { z } from 'zod';
import type { Evaluation, Finding } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { found, invalid } from '../../platform/errors.ts';
import { nameSchema } from '../../platform/parse.ts';
import { findOrAddEvaluation } from '../evaluations/save-evaluation.ts';

export const evaluationChoice = {
  evaluationId: z.string().optional(),
  evaluationName: nameSchema.optional(),
};
type Choice = z.output<z.ZodObject<typeof evaluationChoice>>;

const TARGET_NAME_KEPT = 100;

/** Where the finding's golden case belongs: as chosen, or where it already is, or else with its target's others. */
export async function findEvaluation(
  db: Transaction,
  { organizationId, id: findingId, targetVersionId }: Finding,
  { evaluationId, evaluationName }: Choice,
): Promise<{ name: string; existing: Evaluation | null }> {
  if (evaluationId && evaluationName) throw invalid('evaluationName', 'cannot be given beside evaluationId');
  const promoted = evaluationName
    ? null
    : await db.goldenCase.findFirst({ where: { findingId }, orderBy: { id: 'desc' } });
  const id = evaluationId ?? promoted?.evaluationId;
  if (id !== undefined) {
    const existing = found(await db.evaluation.findFirst({ where: { organizationId, id } }), 'Evaluation');
    return { name: existing.name, existing };
  }
  const { artifactId } = await db.artifactVersion.findUniqueOrThrow({ where: { id: targetVersionId } });
  const target = await db.artifact.findUniqueOrThrow({ where: { id: artifactId } });
  const name = evaluationName ?? `${target.name.slice(0, TARGET_NAME_KEPT)} regressions`;
  return { name, existing: await db.evaluation.findFirst({ where: { organizationId, name } }) };
}

export async function evaluationFor(
  ctx: Context,
  tx: Transaction,
  finding: Finding,
  choice: Choice,
): Promise<Evaluation> {
  const { name, existing } = await findEvaluation(tx, finding, choice);
  return existing ?? findOrAddEvaluation(ctx, tx, name);
}
