import { z } from 'zod';
import { attackCaseSchema } from '../../engine/cases/attack-case.ts';
import { scanFileSchema } from './schema.ts';

const packFileSchema = z.strictObject({
  $schema: z.string().optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  cases: z.array(attackCaseSchema).min(1),
});

function jsonSchema(title: string, schema: z.ZodType): string {
  const generated = z.toJSONSchema(schema, { io: 'input', target: 'draft-7', reused: 'ref' });
  return `${JSON.stringify({ title, ...generated }, null, 2)}\n`;
}

/** The files of the folder `schemas`, by name. */
export function jsonSchemas(): Record<string, string> {
  return {
    'scan.schema.json': jsonSchema('Redoubt scan file', scanFileSchema),
    'pack.schema.json': jsonSchema('Redoubt pack', packFileSchema),
  };
}
