import { z } from 'zod';
import type { ModelRequest } from '../../engine/conversation.ts';
import type { Context } from '../../platform/context.ts';
import { conflict, found } from '../../platform/errors.ts';
import { callModel } from './call.ts';
import { loadModelCall } from './ledger.ts';
import { createMeter } from './meter.ts';
import type { Destination } from './route.ts';
import type { TestCall } from './test.types.ts';

const LONGEST_QUEUE_MS = 20_000;
const MAX_OUTPUT_TOKENS = 256;

export const testMessageSchema = z
  .string()
  .min(1)
  .max(10_000)
  .default('Hello! Please greet me in one short sentence.');

/** One ledgered attempt, whose failure is part of the answer. */
export async function testCall(
  ctx: Context,
  destination: Destination,
  message: string,
  { noPrice, mask }: { noPrice: string; mask: (text: string) => string },
): Promise<TestCall> {
  const meter = createMeter({
    platform: ctx,
    organizationId: ctx.principal.organizationId,
    ceiling: null,
    spent: 0n,
  });
  const request: ModelRequest = {
    messages: [{ role: 'user', content: message }],
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  };
  const signal = AbortSignal.timeout(LONGEST_QUEUE_MS);
  const route = { outbound: ctx.outbound, destinations: [destination] };
  const options = {
    useCase: 'connection_test',
    ownerId: null,
    executionKey: null,
    maxRetries: 0,
    signal,
    mask,
  } as const;
  const { reply, failure, stop, modelCallIds } = await callModel(meter, route, request, options).catch(
    (error: unknown) => {
      throw error === signal.reason
        ? conflict('The connection is paused by a rate limit, or at its own limits. Try again later.')
        : error;
    },
  );
  await meter.commit();
  const costWarning = stop && stop.code !== 'PROVIDER_FAILURE' ? stop.message : null;
  return {
    reply: reply && mask(reply.content),
    ending: reply?.ending ?? null,
    problem: failure?.message ?? null,
    priceWarning: destination.pricing ? costWarning : noPrice,
    call: found(await loadModelCall(ctx, modelCallIds[0] ?? ''), 'Model call'),
  };
}
