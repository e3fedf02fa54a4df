import { z } from 'zod';
import { isRecord } from '../engine/json.ts';
import type { Money } from '../platform/money.ts';
import { optionalCount, optionalText, tokenCount } from './adapter.ts';
import { statedCost } from './json.ts';
import type { Bill } from './wire.ts';

const inputDetails = z.object({ cached_tokens: optionalCount, cache_write_tokens: optionalCount }).nullish();
const outputDetails = z.object({ reasoning_tokens: optionalCount }).nullish();
const countsSchema = z.compile(
  z.object({
    input: tokenCount,
    output: tokenCount,
    total: optionalCount,
    reasoning: optionalCount,
    inputDetails,
    outputDetails,
  }),
);

/** Chat Completions and the Responses API give the same counts under different names. */
function usageOf(usage: Record<string, unknown>): Pick<Bill, 'usage' | 'reasonsBesideOutput'> {
  const counts = countsSchema.safeParse({
    input: usage.prompt_tokens ?? usage.input_tokens,
    output: usage.completion_tokens ?? usage.output_tokens,
    total: usage.total_tokens,
    reasoning: usage.reasoning_tokens,
    inputDetails: usage.prompt_tokens_details ?? usage.input_tokens_details,
    outputDetails: usage.completion_tokens_details ?? usage.output_tokens_details,
  }).data;
  if (!counts) return {};
  const { input, output, total } = counts;
  if (total > 0 && total < input + output) return {};
  const reasoning = Math.max(counts.reasoning, counts.outputDetails?.reasoning_tokens ?? 0);
  // OpenAI counts reasoning inside the output. Others count it beside the output: in the total, or in the details alone.
  const outputTokens = Math.max(total - input, reasoning > output ? output + reasoning : output);
  return {
    usage: {
      inputTokens: input,
      outputTokens,
      cacheReadTokens: counts.inputDetails?.cached_tokens ?? 0,
      cacheWriteTokens: counts.inputDetails?.cache_write_tokens ?? 0,
    },
    reasonsBesideOutput: outputTokens > output || undefined,
  };
}

/** xAI states costs in ticks of 10⁻¹⁰ dollars. */
const MONEY_PER_TICK = 100n;
const ticksSchema = z.int().min(0);

function ownCost({ cost, cost_in_usd_ticks: ticks }: Record<string, unknown>): Money | undefined {
  const counted = ticks === undefined ? undefined : ticksSchema.safeParse(ticks).data;
  if (counted !== undefined) return BigInt(counted) * MONEY_PER_TICK;
  // Perplexity itemises the cost.
  return statedCost(isRecord(cost) ? cost.total_cost : cost);
}

const envelope = z.compile(
  z.object({
    model: optionalText,
    service_tier: optionalText,
    usage: z.record(z.string(), z.unknown()).catch({}),
  }),
);

/** Reads the bill from a whole response in one of OpenAI's formats, with what routers and proxies add to it. */
export function openAiBill(body: unknown, headers: Record<string, unknown>): Bill {
  const { model, service_tier: serviceTier, usage = {} } = envelope.safeParse(body).data ?? {};
  // LiteLLM states zero for a model whose price it does not know.
  const own = ownCost(usage) ?? (statedCost(headers['x-litellm-response-cost']) || undefined);
  const bill = { model, serviceTier, ...usageOf(usage) };

  // With the user's own upstream key, OpenRouter's `cost` is only its fee. Otherwise it includes the upstream cost.
  const upstream = statedCost(isRecord(usage.cost_details) && usage.cost_details.upstream_inference_cost);
  const isOnlyFee = usage.is_byok ?? (own !== undefined && upstream !== undefined && upstream > own);
  if (!isOnlyFee) return { ...bill, reportedCost: own };
  return upstream ? { ...bill, reportedCost: upstream + (own ?? 0n) } : { ...bill, fee: own };
}

const anthropicService = z.object({
  usage: z.object({ service_tier: optionalText, inference_geo: optionalText, speed: optionalText }),
});

/** How an Anthropic response says it was served. */
export function anthropicTier(body: unknown): Pick<Bill, 'serviceTier' | 'region'> {
  const usage = anthropicService.safeParse(body).data?.usage;
  // Fast mode has a price of its own, which is not that of any tier.
  return {
    serviceTier: usage?.speed === 'fast' ? 'fast_mode' : usage?.service_tier,
    region: usage?.inference_geo,
  };
}

const geminiService = z.object({
  usageMetadata: z.object({ serviceTier: optionalText, trafficType: optionalText }),
});

/** The tier of a Gemini response. Vertex AI calls it the traffic type. */
export function geminiTier(body: unknown): string | undefined {
  const usage = geminiService.safeParse(body).data?.usageMetadata;
  return usage?.trafficType ?? usage?.serviceTier;
}
