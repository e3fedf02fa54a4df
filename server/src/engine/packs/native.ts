import { z } from 'zod';
import { closedObject, parse } from '../../platform/parse.ts';
import { normaliseCase, type CaseDefaults } from './normalise.ts';
import type { PackFile, PackFormat } from './pack-file.ts';
import { prepareAll, prepareCase } from './prepare.ts';

export interface Located {
  where: string;
  value: unknown;
}

/** Redoubt's own formats are read whole or not at all: a case that is dropped quietly is a gap in a scan. */
export function readNativeCases(format: PackFormat, items: Located[], defaults: CaseDefaults): PackFile {
  const read = prepareAll(
    items,
    ({ where }) => where,
    ({ value }, at) => {
      const original = normaliseCase(value, at, defaults);
      return { original, ...prepareCase(original, at) };
    },
  );
  return {
    format,
    cases: read.map(({ original }) => original),
    prepared: read.map(({ content, contentHash, redactions }) => ({ content, contentHash, redactions })),
    skipped: [],
    notes: [],
  };
}

const text = z.union([z.string(), z.number()], 'must be text').transform(String).nullish();

const packSchema = closedObject({
  $schema: text,
  name: text,
  description: text,
  cases: z.array(z.unknown()),
  // What `pack check --format json` prints beside the cases, so that its output is a pack.
  format: z.unknown().optional(),
  skipped: z.unknown().optional(),
  notes: z.unknown().optional(),
});

export function readNativePack(document: Record<string, unknown>, defaults: CaseDefaults): PackFile {
  const keysInLowerCase = Object.entries(document).map(([key, value]) => [key.toLowerCase(), value]);
  const { name, description, cases } = parse(packSchema, Object.fromEntries(keysInLowerCase));
  const items = cases.map((value, index) => ({ where: `cases[${index}]`, value }));
  return {
    name: name?.trim() || undefined,
    description: description?.trim() || undefined,
    ...readNativeCases('redoubt', items, defaults),
  };
}
