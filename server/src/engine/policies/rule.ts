import { z } from 'zod';
import { usdSchema } from '../../platform/money.ts';
import { closedObject } from '../../platform/parse.ts';

const MAX_RULES = 50;

const percent = z.number().min(0).max(100);
const label = z.string().trim().min(1, 'must not be empty').max(200);

const ruleSchema = z.discriminatedUnion('type', [
  closedObject({ type: z.literal('pass_rate'), minPercent: percent }),
  closedObject({ type: z.literal('group_pass_rate'), key: label, value: label, minPercent: percent }),
  closedObject({ type: z.literal('judge_score'), judge: label, minScore: percent }),
  closedObject({ type: z.literal('total_cost'), maxCostUsd: usdSchema }),
  closedObject({ type: z.literal('mean_latency'), maxLatencyMs: z.int().min(1).max(3_600_000) }),
]);
export type PolicyRule = z.output<typeof ruleSchema>;

export const rulesSchema = z.array(ruleSchema).min(1, 'add at least one rule').max(MAX_RULES);
