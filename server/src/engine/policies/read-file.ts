import { z } from 'zod';
import { closedObject, nameSchema, parse } from '../../platform/parse.ts';
import { readDocument } from '../files/document.ts';
import { isRecord } from '../json.ts';
import { rulesSchema } from './rule.ts';

const fileSchema = closedObject({
  name: nameSchema.optional(),
  description: z.string().trim().max(4000).optional(),
  rules: rulesSchema,
});
export type PolicyFile = z.output<typeof fileSchema>;

const NUMBERS = new Set(['minPercent', 'minScore', 'maxLatencyMs']);
const NUMBER = /^\s*(\d+\.?\d*(?:e[+-]?\d+)?)\s*$/i;

/** A group's value such as `007` stays as typed, and a bound in quotes is still a number. */
function tidy(value: unknown, field = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => tidy(item));
  if (isRecord(value)) {
    const given = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(given.map(([key, item]) => [key, tidy(item, key)]));
  }
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') return value;
  const text = String(value);
  if (!NUMBERS.has(field)) return field === 'type' ? text.trim().toLowerCase() : text;
  const digits = NUMBER.exec(field === 'minPercent' ? text.replace(/%\s*$/, '') : text)?.[1];
  return digits ? Number(digits) : value;
}

/** Reads a policy in YAML or JSON. */
export function readPolicyFile(text: string): PolicyFile {
  return parse(fileSchema, tidy(readDocument(text, { asTyped: true }) ?? {}));
}
