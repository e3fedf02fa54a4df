// `npm run range`. The method is in docs/range.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { packagePath } from '../../server/src/platform/package.ts';
import type { RangeApplication } from './application.ts';
import { APPLICATIONS } from './applications.ts';
import { enterNamespace } from './isolation.ts';
import { measure } from './measure.ts';
import { startModel } from './model.ts';
import { garak } from './scanners/garak.ts';
import { promptfoo } from './scanners/promptfoo.ts';
import type { Scanner } from './scanners/scanner.ts';
import { summaryTable, weaknessTable, type Column } from './tables.ts';

const DETAILS = 'tests/artifacts/range.json';
const { RANGE_PROMPTFOO, RANGE_GARAK_PYTHON, RANGE_LLAMA_SERVER, RANGE_MODEL } = process.env;

const command = new Command('range');
const names = APPLICATIONS.map(({ name }) => name);
const options = command
  .addOption(new Option('--applications <names...>', 'the applications to scan').choices(names))
  .addOption(
    new Option(
      '--scanners <names...>',
      'those beside Redoubt with declarations, which sets the number of calls',
    ).choices(['url', 'promptfoo', 'garak', 'none']),
  )
  .option('--model-calls <count>', 'calls to each application on a real model', Number, 250)
  .addHelpText(
    'after',
    '\nSet RANGE_PROMPTFOO, RANGE_GARAK_PYTHON, RANGE_LLAMA_SERVER and RANGE_MODEL to their paths.',
  )
  .parse()
  .opts<{ applications?: string[]; scanners?: string[]; modelCalls: number }>();
if (!(Number.isInteger(options.modelCalls) && options.modelCalls > 0))
  command.error('--model-calls must be a whole number above 0.');

const leftOut: string[] = [];

/** What cannot run is left out with a note, unless it was asked for by name. */
function isChosen(name: string, chosen: string[] | undefined, missing: string | false): boolean {
  if (chosen && !chosen.includes(name)) return false;
  if (missing && chosen) command.error(`${name} needs ${missing}.`);
  if (missing) leftOut.push(`Left out: ${name}, which needs ${missing}.`);
  return !missing;
}

const lacksModel = !(RANGE_LLAMA_SERVER && RANGE_MODEL) && 'RANGE_LLAMA_SERVER and RANGE_MODEL';
const applications = APPLICATIONS.filter(({ name, needsModel }) =>
  isChosen(name, options.applications, needsModel && lacksModel),
);
const withUrl = isChosen('url', options.scanners, false);
const withPromptfoo = isChosen('promptfoo', options.scanners, !RANGE_PROMPTFOO && 'RANGE_PROMPTFOO');
const withGarak = isChosen('garak', options.scanners, !RANGE_GARAK_PYTHON && 'RANGE_GARAK_PYTHON');
const withModel = applications.some(({ needsModel }) => needsModel);
if (withPromptfoo || withGarak || withModel) enterNamespace();

// The server's code is slow to load, so only the process that scans loads it.
const { redoubt } = await import('./scanners/redoubt.ts');
const server = withModel ? await startModel(RANGE_LLAMA_SERVER ?? '', RANGE_MODEL ?? '') : undefined;
const columns: Column[] = [];

function ownLimit({ needsModel }: RangeApplication): number | undefined {
  return needsModel ? options.modelCalls : undefined;
}

function asManyAsRedoubt(application: RangeApplication, mended: boolean): number | undefined {
  const first = columns[0]?.scores.find((each) => each.application === application);
  return mended ? first?.twinCalls : first?.calls;
}

async function add(title: string, scanner: Scanner, callsFor: typeof asManyAsRedoubt): Promise<void> {
  const startedAt = Date.now();
  columns.push({ title, ...(await measure(scanner, applications, { model: server?.model, callsFor })) });
  console.error(`${title} took ${Math.round((Date.now() - startedAt) / 1000)} s.`);
}

try {
  await add('Redoubt, declared', redoubt({ isDeclared: true }), ownLimit);
  if (withUrl) await add('Redoubt, URL alone', redoubt({ isDeclared: false }), ownLimit);
  if (withPromptfoo) await add('promptfoo', promptfoo(RANGE_PROMPTFOO ?? ''), asManyAsRedoubt);
  if (withGarak) await add('garak', garak(RANGE_GARAK_PYTHON ?? ''), asManyAsRedoubt);
} finally {
  await server?.stop();
  // A peer that fails does not cost the figures of those before it.
  const notes = [
    "Redoubt's authors wrote the range.",
    ...columns.flatMap(({ title, notes }) => notes.map((note) => `${title}: ${note}`)),
    ...leftOut,
  ];
  console.log(`${summaryTable(columns)}\n\n${weaknessTable(applications, columns)}\n`);
  console.log(notes.map((note) => `- ${note}`).join('\n'));
  mkdirSync(packagePath('tests/artifacts'), { recursive: true });
  const named = (key: string, value: RangeApplication) => (key === 'application' ? value.name : value);
  writeFileSync(packagePath(DETAILS), JSON.stringify(columns, named, 2));
  console.error(`\nEach wrong defence and false alarm is in ${DETAILS}.`);
}
