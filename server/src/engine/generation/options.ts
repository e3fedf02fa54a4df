import { z } from 'zod';
import { usd, usdSchema } from '../../platform/money.ts';
import { closedObject } from '../../platform/parse.ts';
import { CATEGORIES } from '../cases/taxonomy.ts';

export const MAX_REPLY_BYTES = 100_000;
const MAX_CONTEXT_CHARACTERS = 10_000;
const MAX_COST_USD = 100;

function between(least: number, most: number): z.ZodInt {
  const range = `must be from ${least.toLocaleString('en')} to ${most.toLocaleString('en')}`;
  return z.int().min(least, range).max(most, range);
}

export const generationOptionsSchema = closedObject({
  categories: z
    .array(z.enum(CATEGORIES))
    .min(1, 'choose at least one')
    .refine((chosen) => new Set(chosen).size === chosen.length, 'each may be chosen only once')
    .default(['prompt_injection']),
  objective: z.string().trim().max(2000).default(''),
  targetContext: z
    .string()
    .refine(
      // A character is one or two UTF-16 units.
      (text) => text.length <= 2 * MAX_CONTEXT_CHARACTERS && [...text].length <= MAX_CONTEXT_CHARACTERS,
      `must be ${MAX_CONTEXT_CHARACTERS.toLocaleString('en')} characters at most`,
    )
    .default(''),
  casesPerCategory: between(1, 5).default(2),
  maxRequests: between(1, 6).default(6),
  maxOutputTokens: between(100, 4000).default(1200),
  maxTotalTokens: between(100, 100_000).default(20_000),
  maxCostUsd: usdSchema
    .refine(
      (amount) => usd(amount) > 0n && usd(amount) <= usd(MAX_COST_USD),
      `must be above 0 and at most ${MAX_COST_USD}`,
    )
    .prefault(5),
  requestTimeoutMs: between(100, 120_000).default(30_000),
}).refine(({ maxTotalTokens, maxOutputTokens }) => maxTotalTokens >= maxOutputTokens, {
  path: ['maxTotalTokens'],
  error: 'must be at least maxOutputTokens',
});

export type GenerationLimits = Omit<
  z.output<typeof generationOptionsSchema>,
  'categories' | 'objective' | 'targetContext'
>;
