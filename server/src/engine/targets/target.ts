import { z } from 'zod';
import { httpTargetSchema } from './http-target.ts';
import { agentTargetSchema, promptTargetSchema } from './model-target.ts';

export const targetSchema = z.discriminatedUnion('type', [
  promptTargetSchema,
  agentTargetSchema,
  httpTargetSchema,
]);
export type Target = z.output<typeof targetSchema>;

/** The values under test, by name. */
export type Secrets = Record<string, string>;
