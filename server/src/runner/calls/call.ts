import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest, Reply } from '../../engine/conversation.ts';
import type { Received } from '../../engine/execution/types.ts';
import { inputTokenBound } from '../../engine/token-bound.ts';
import { RedoubtError } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import type { Money } from '../../platform/money.ts';
import { describeFault, type Fault } from '../../providers/fault.ts';
import { chargeFor, type Charge } from '../money/charge.ts';
import { lessonOf } from '../money/lesson.ts';
import type { TokenBounds } from '../money/rates.ts';
import type { Billing, CostSource, Meter, UseCase } from '../money/reservation.ts';
import { cutOffThinking, sized } from './output-cap.ts';
import { isHopeless, isRateLimit, mayRetry, waitAfter } from './retry.ts';
import type { Destination, PreparedRoute } from './route.ts';
import { takeTurn } from './turn.ts';

export const DEFAULT_MAX_REPLY_BYTES = 4 * 1024 * 1024;
const LONGEST_MODEL_NAME = 200;

export interface CallOptions {
  useCase: UseCase;
  ownerId: string | null;
  executionKey: string | null;
  /** Once it fires, nothing new starts. A call in flight finishes. */
  signal?: AbortSignal;
  maxRetries?: number;
  timeoutMs?: number;
  maxReplyBytes?: number;
  /** False keeps the provider's own words out of the ledger and the failure. */
  keepErrorText?: boolean;
  /** Applied to the provider's error text, which may quote the prompt. */
  mask?: (text: string) => string;
  /** Applied to the name of the model that answered, which is the provider's text too. */
  maskModel?: (name: string) => string;
  /** Takes, raw, whatever each attempt brought beside its reply. */
  onReceived?: (received: Received) => void;
}

export type CallOutcome = {
  /** One an attempt, in order. The other fields but `cost` describe the last. */
  modelCallIds: string[];
  cost: Money;
  latencyMs: number;
  model: string;
  providerStatus: number | null;
  costSource: CostSource | null;
  usage: { inputTokens: number; outputTokens: number } | null;
  /** Set when further calls would fail too, or are not allowed. A reply that comes with it still counts. */
  stop: RedoubtError | null;
} & ({ reply: Reply; failure: null } | { reply: null; failure: { code: string; message: string } });

function costProblem({ label }: Destination, { missing }: Charge): RedoubtError | null {
  if (!missing) return null;
  const message = `A reply from ${label} ${missing}, so the cost is unknown. Declare a price per call.`;
  return new RedoubtError('COST_UNAVAILABLE', message);
}

function billingOf({ connectionId, model, pricing }: Destination, tokens: TokenBounds): Billing | null {
  if (!pricing) return null;
  const { isSure, headroom, fingerprint } = pricing;
  return { key: `${connectionId ?? ''} ${model} ${fingerprint}`, isSure, headroom, tokens };
}

/** Reserves, sends and settles one attempt, and adds it to the outcome so far. */
async function meteredAttempt(
  meter: Meter,
  destination: Destination,
  request: ModelRequest,
  options: CallOptions,
  before: { outcome: CallOutcome | undefined; faults: number },
): Promise<{ outcome: CallOutcome; fault?: Fault; waitMs: number }> {
  const { useCase, ownerId, executionKey, signal, keepErrorText = true, mask = (text) => text } = options;
  const { connectionId, model, pricing, channel, hideCredentials } = destination;
  const timeoutMs = options.timeoutMs ?? destination.timeoutMs;
  const bounds = { maxInputTokens: inputTokenBound(request), maxOutputTokens: request.maxOutputTokens };
  const [id, amount] = [newId(), pricing?.bound(bounds) ?? 0n];
  const modelCallIds = [...(before.outcome?.modelCallIds ?? []), id];
  const reserved = await meter.reserve(
    {
      id,
      useCase,
      ownerId,
      executionKey,
      connectionId,
      model,
      attempt: modelCallIds.length,
      amount,
      billing: billingOf(destination, bounds),
      timeoutMs,
    },
    signal,
  );

  const limits = { timeoutMs, maxBytes: options.maxReplyBytes ?? DEFAULT_MAX_REPLY_BYTES };
  const startedAt = performance.now();
  const decoded = await channel.send(request, limits);
  const latencyMs = Math.round(performance.now() - startedAt);
  await takeTurn();
  const { fault, usage, received = '', calledTools, providerStatus } = decoded;
  const source = fault ? 'A failed attempt' : 'The rest of the response';
  if (received || calledTools?.length)
    options.onReceived?.({ source, text: received, toolCalls: calledTools });
  const charge = chargeFor(decoded, pricing, bounds, reserved);
  const stop = costProblem(destination, charge);
  const waitMs = fault ? waitAfter(fault, before.faults) : 0;
  const named = decoded.model?.slice(0, 2 * LONGEST_MODEL_NAME) || undefined;
  const answeredBy =
    named && named !== model ? (options.maskModel?.(named) ?? named).slice(0, LONGEST_MODEL_NAME) : named;
  const describe = ({ summary, quote }: Fault): string =>
    describeFault({ summary, quote: keepErrorText ? quote : undefined }, (text) =>
      mask(hideCredentials(text)),
    );
  const result = decoded.fault
    ? { reply: null, failure: { code: decoded.fault.code, message: describe(decoded.fault) } }
    : { reply: decoded.reply, failure: null };
  const error = result.failure ?? (pricing && stop);
  meter.settle({
    id,
    cost: charge.cost,
    costSource: charge.costSource,
    rates: charge.rates,
    lesson: pricing && lessonOf(decoded, charge, pricing, bounds),
    answeredBy,
    usage,
    providerStatus,
    latencyMs,
    errorCode: error?.code,
    errorMessage: error?.message,
    pauseMs: fault && isRateLimit(fault) && !isHopeless(fault) ? waitMs : undefined,
  });

  const outcome: CallOutcome = {
    modelCallIds,
    cost: (before.outcome?.cost ?? 0n) + charge.cost,
    latencyMs,
    model: answeredBy ?? model,
    providerStatus: providerStatus ?? null,
    costSource: charge.costSource,
    usage: usage ? { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens } : null,
    stop,
    ...result,
  };
  return { outcome, fault, waitMs };
}

/**
 * Calls the route's first model, retries it within its cap, then falls back to the next. Each attempt has its own
 * reservation and ledger row. It throws only if nothing was sent.
 */
export async function callModel(
  meter: Meter,
  route: PreparedRoute,
  request: ModelRequest,
  options: CallOptions,
): Promise<CallOutcome> {
  const { signal } = options;
  const limited = route.timeoutMs ? { ...options, timeoutMs: route.timeoutMs } : options;
  let outcome: CallOutcome | undefined;
  const hopeless: string[] = [];
  try {
    for (const destination of route.destinations) {
      const faults: Fault[] = [];
      for (;;) {
        if (route.pace) await route.pace(signal);
        signal?.throwIfAborted();
        const needsRoom = faults.some(({ code }) => code === 'CUT_OFF_THINKING');
        const sent = sized(request, route.parameters, needsRoom || destination.thinks);
        const latest = await meteredAttempt(meter, destination, sent, limited, {
          outcome,
          faults: faults.length,
        });
        outcome = latest.outcome;
        if (needsRoom && outcome.reply?.ending === 'complete') destination.thinks = true;
        const fault = latest.fault ?? cutOffThinking(sent, outcome.reply);
        if (!fault || outcome.stop) return outcome;
        faults.push(fault);
        if (isHopeless(fault)) hopeless.push(`Cannot call ${destination.label}. ${outcome.failure?.message}`);
        if (mayRetry(faults, options.maxRetries ?? destination.maxRetries))
          await sleep(latest.waitMs, undefined, { signal });
        else if (outcome.reply) return outcome;
        else break;
      }
    }
  } catch (error) {
    if (!outcome) throw error;
    if (signal?.aborted) return outcome;
    // A meter that has died can record nothing more, so its caller has no use for the outcome.
    if (!(error instanceof RedoubtError) || error.code !== 'BUDGET_EXCEEDED') throw error;
    return { ...outcome, stop: error };
  }
  if (!outcome) throw new Error('A route has at least one model.');
  if (hopeless.length < route.destinations.length) return outcome;
  return { ...outcome, stop: new RedoubtError('PROVIDER_FAILURE', hopeless.join('\n')) };
}
