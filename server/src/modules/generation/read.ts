import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { paginate, type Page } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import type { GenerationListArgs } from './generation.inputs.ts';
import { WITH_RESULTS, type GenerationRecord } from './receipt.ts';

export async function getGeneration(ctx: Context, id: string): Promise<GenerationRecord> {
  const where = { ...authorize(ctx.principal, 'red_team:read'), id };
  return found(await ctx.db.generation.findFirst({ where, include: WITH_RESULTS }), 'Generation');
}

export function listGenerations(ctx: Context, args: GenerationListArgs): Promise<Page<GenerationRecord>> {
  const where = { ...authorize(ctx.principal, 'red_team:read'), status: args.status ?? undefined };
  return paginate(
    args,
    (page) => ctx.db.generation.findMany({ where, include: WITH_RESULTS, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.generation.count({ where }),
  );
}

export async function watchGeneration(ctx: Context, id: string): Promise<AsyncIterable<GenerationRecord>> {
  const read = (): Promise<GenerationRecord> => getGeneration(ctx, id);
  // Refused before the stream opens, so that the error keeps its code.
  await read();
  return ctx.events.watch('generation', id, read, ({ checksum }) => checksum !== null);
}
