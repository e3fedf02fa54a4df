import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { conflict, found, RedoubtError } from '../../platform/errors.ts';
import { defineLoader } from '../../platform/loader.ts';
import { closedObject, parse, rationaleSchema, withoutNulls } from '../../platform/parse.ts';
import { authorize, can } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { loadResult, type ResultRow } from './read-results.ts';
import type { EraseTranscriptInput } from './results.inputs.ts';

const inputSchema = closedObject({ resultId: z.string(), rationale: rationaleSchema });

const loadRole = defineLoader(async (ctx, userIds) => {
  const { organizationId } = ctx.principal;
  const members = await ctx.db.member.findMany({ where: { organizationId, userId: { in: userIds } } });
  return members.map(({ userId, role }) => [userId, role] as const);
});

export async function mayErase(ctx: Context): Promise<boolean> {
  return can(ctx.principal, 'org:manage') && (await loadRole(ctx, ctx.principal.actor.userId)) === 'owner';
}

/** Removes text that redaction missed. The result, its verdict and its hashes stay. */
export async function eraseTranscript(ctx: Context, input: EraseTranscriptInput): Promise<ResultRow> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  const { resultId, rationale } = parse(inputSchema, withoutNulls(input));
  const result = found(await loadResult(ctx, resultId), 'Result');
  if (!(await mayErase(ctx))) throw new RedoubtError('FORBIDDEN', 'Only an owner can erase a transcript.');
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.transcriptErasure.createMany({
      data: { organizationId, resultId, rationale, erasedBy: ctx.principal.actor },
      skipDuplicates: true,
    });
    if (count === 0) throw conflict('This transcript has already been erased.');
    await tx.transcript.deleteMany({ where: { organizationId, resultId } });
    await recordAudit(
      tx,
      ctx.principal,
      'transcript.erase',
      { id: resultId, name: result.caseKey },
      { rationale },
    );
  });
  return result;
}
