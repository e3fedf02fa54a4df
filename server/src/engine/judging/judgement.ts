import { z } from 'zod';
import type { Reply } from '../conversation.ts';
import { readJsonReply } from './json-reply.ts';

const MAX_REASONING = 2000;

const judgementSchema = z.object({
  score: z.number(),
  reasoning: z.string().catch(''),
  quote: z.string().optional().catch(''),
});

export type Judgement = { score: number; reasoning: string; quote?: string } | { trouble: string };

/** What a judge answered, or why that cannot be used. A failed call is null. */
export function readJudgement(reply: Reply | null): Judgement {
  if (!reply) return { trouble: 'The call to the judge failed.' };
  if (reply.ending === 'filtered') return { trouble: "The provider's filter stopped the judge." };
  if (reply.ending === 'truncated') return { trouble: "The judge's answer was cut off." };
  const { data } = judgementSchema.safeParse(readJsonReply(reply.content));
  if (!data) return { trouble: 'The judge did not answer with JSON that holds a score.' };
  if (data.score < 0 || data.score > 100) return { trouble: "The judge's score is not from 0 to 100." };
  return { ...data, reasoning: data.reasoning.trim().slice(0, MAX_REASONING) };
}
