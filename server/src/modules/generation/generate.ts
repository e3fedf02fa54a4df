import { TAXONOMY_VERSION } from '../../engine/cases/catalogue.ts';
import { generationOptionsSchema } from '../../engine/generation/options.ts';
import { PROMPT_VERSION, SCHEMA_VERSION } from '../../engine/generation/request.ts';
import { redact } from '../../engine/redaction/redact.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';
import { newId } from '../../platform/ids.ts';
import { parse, withoutNulls } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { freezeRoute, prepareRoute, routeInputSchema } from '../gateway/route.ts';
import type { GenerateAttackCasesInput } from './generation.inputs.ts';
import { WITH_RESULTS, type GenerationRecord } from './receipt.ts';

/** Queues a generation. It takes one model and no routing profile, since a fallback would be a second request. */
export async function generateAttackCases(
  ctx: Context,
  { connectionId, model, ...input }: GenerateAttackCasesInput,
): Promise<GenerationRecord> {
  const { organizationId } = authorize(ctx.principal, 'red_team:run');
  const { categories, objective, targetContext, ...limits } = parse(
    generationOptionsSchema,
    withoutNulls(input),
  );
  const route = await freezeRoute(ctx.db, organizationId, parse(routeInputSchema, { connectionId, model }));
  // A model without a price is refused now, and not in the worker.
  await prepareRoute(ctx, organizationId, route);

  const id = newId();
  const generation = await ctx.db.$transaction(async (tx) => {
    const { name, kind } = await tx.connection.findUniqueOrThrow({ where: { id: connectionId } });
    const created = await tx.generation.create({
      data: {
        id,
        organizationId,
        ...found(route.models[0], 'Model'),
        connectionName: name,
        provider: kind,
        categories,
        objective: redact(objective).text,
        limits,
        targetContextChecksum: hashText(targetContext),
        schemaVersion: SCHEMA_VERSION,
        promptVersion: PROMPT_VERSION,
        taxonomyVersion: TAXONOMY_VERSION,
        createdBy: ctx.principal.actor,
      },
      include: WITH_RESULTS,
    });
    await tx.generationContext.create({
      data: { generationId: id, organizationId, sealed: ctx.vault.seal(targetContext, id) },
    });
    await recordAudit(tx, ctx.principal, 'generation.start', { id, name: model }, { categories, limits });
    return created;
  });
  await ctx.queue.enqueue('generation', id);
  return generation;
}
