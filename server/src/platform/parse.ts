import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { invalidInput, type Problem } from './errors.ts';

/** An object whose unknown keys are errors that name the nearest known key. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const describe = (key: string): string =>
    `unknown key "${key}". Did you mean "${closest(key.slice(0, 100), Object.keys(shape))}"?`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(describe).join(' ') : undefined),
  });
}

export function problemsOf(error: z.ZodError, at = ''): Problem[] {
  return error.issues.map(({ path, message }) => ({
    path: z.core
      .toDotPath(path)
      .replace(/^(?=[^[])/, at && '.')
      .replace(/^/, () => at),
    message,
  }));
}

const missingValue: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined;

export function tryParse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  return schema.safeParse(value, { error: missingValue });
}

/** Turns outside input into a typed value, or throws a `VALIDATION_ERROR` that names each field. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, at = ''): z.output<Schema> {
  const result = tryParse(schema, value);
  if (!result.success) throw invalidInput(problemsOf(result.error, at));
  return result.data;
}

/** A GraphQL input as plain data, with its null fields left out so that a schema's defaults apply. */
export function withoutNulls(input: unknown): unknown {
  if (Array.isArray(input)) return input.map(withoutNulls);
  if (typeof input !== 'object' || input === null || input instanceof Date) return input;
  return Object.fromEntries(
    Object.entries(input).flatMap(([key, value]) => (value == null ? [] : [[key, withoutNulls(value)]])),
  );
}

export const nameSchema = z.string().trim().min(1, 'must not be empty').max(120);
export const idempotencyKeySchema = z.string().min(1).max(200);
export const rationaleSchema = z.string().trim().min(1, 'a reason is required').max(4000);
