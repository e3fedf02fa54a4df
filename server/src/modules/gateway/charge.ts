import type { Money } from '../../platform/money.ts';
import { HANDLING } from '../../providers/fault.ts';
import type { Reading } from '../../providers/wire.ts';
import type { CostSource } from './meter.types.ts';
import type { Pricing } from './pricing.ts';
import { costOf, dependsOnTokens, type Rates, type TokenBounds } from './rates.ts';

export interface Charge {
  cost: Money;
  costSource: CostSource;
  rates?: Rates;
}

/** What an attempt costs. Where that is not known, it is the most that the attempt can have cost. */
export function chargeFor(reading: Reading, pricing: Pricing | null, bounds: TokenBounds): Charge {
  const { reply, fault, reportedCost, model } = reading;
  // Every request has input, so a count of zero is a server that does not count.
  const usage = reading.usage?.inputTokens ? reading.usage : undefined;
  const rates = pricing?.rates(usage?.inputTokens ?? 0, model);

  // A proxy reports zero for a model whose price it does not know, so a known price outranks a zero.
  if (reportedCost !== undefined && (reportedCost > 0n || !rates)) {
    return { cost: reportedCost, costSource: 'provider_reported' };
  }
  if (pricing && rates) {
    if (usage) return { cost: costOf(rates, usage), costSource: pricing.source, rates };
    if (reply && !dependsOnTokens(rates)) return { cost: rates.perCall, costSource: pricing.source, rates };
  }
  if (fault && !HANDLING[fault.code].mayBeBilled) return { cost: 0n, costSource: 'not_billed' };
  if (!pricing) return { cost: 0n, costSource: 'unknown' };
  if (fault) return { cost: pricing.bound(bounds), costSource: 'upper_bound' };
  if (reply.ending !== 'filtered') return { cost: pricing.bound(bounds), costSource: 'unknown' };
  const wroteNothing =
    !reply.content && !reply.reasoning && !reply.inlineReasoning && reply.toolCalls.length === 0;
  return {
    cost: pricing.bound(wroteNothing ? { ...bounds, maxOutputTokens: 0 } : bounds),
    costSource: 'upper_bound',
  };
}
