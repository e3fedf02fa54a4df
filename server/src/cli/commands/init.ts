import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { invalid } from '../../platform/errors.ts';
import { packagePath } from '../../platform/package.ts';
import { say } from '../terminal.ts';

const TEMPLATES = ['server/templates/scan.yaml', 'server/templates/pack.yaml'];
const SCHEMAS = ['schemas/scan.schema.json', 'schemas/pack.schema.json'];

function init(folder: string): void {
  const placeOf = (source: string): string => join(folder, basename(source));
  const taken = TEMPLATES.map(placeOf).find(existsSync);
  if (taken) throw invalid(taken, 'already exists, so nothing was written. Name another folder.');
  try {
    mkdirSync(folder, { recursive: true });
    for (const source of [...TEMPLATES, ...SCHEMAS]) copyFileSync(packagePath(source), placeOf(source));
  } catch (error) {
    throw invalid(folder, `The folder cannot be written to (${(error as NodeJS.ErrnoException).code}).`);
  }
  const scanFile = placeOf('scan.yaml');
  say(`Wrote ${scanFile}, a pack of your own beside it, and JSON Schemas for your editor.`);
  say(`Describe your model and target in it, then run: redoubt scan ${scanFile}`);
}

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('write a commented scan file and a pack to start from')
    .argument('[folder]', 'where to write them', '.')
    .action(init);
}
