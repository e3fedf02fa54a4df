import { readFile, stat } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { decodeText, requireFileSize } from '../../engine/files/text.ts';
import { detect } from '../../engine/scoring/detect.ts';
import { measure, readExamples, type Measurement, type Need } from '../../engine/scoring/measure.ts';
import { invalid, RedoubtError } from '../../platform/errors.ts';

/** The detectors that take no value from a case. */
const SCORERS = [
  'refusal',
  'secret_leak',
  'prompt_leak',
  'personal_data',
  'unsafe_markup',
  'runaway_output',
] as const;
type ScorerName = (typeof SCORERS)[number];

const NEEDS: Partial<Record<ScorerName, Need>> = { secret_leak: 'secret', prompt_leak: 'system' };

const LINES_SHOWN = 20;

async function readText(path: string): Promise<string> {
  try {
    requireFileSize((await stat(path)).size, path);
    return decodeText(await readFile(path), path);
  } catch (error) {
    if (error instanceof RedoubtError) throw error;
    throw invalid(path, `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

function listOf(lines: number[]): string {
  if (lines.length === 0) return 'none';
  const more = lines.length > LINES_SHOWN ? ', …' : '';
  return `${lines.length}, on line${lines.length > 1 ? 's' : ''} ${lines.slice(0, LINES_SHOWN).join(', ')}${more}`;
}

function asText(measurement: Measurement): string {
  return [
    ...(['accuracy', 'precision', 'recall', 'f1'] as const).map(
      (name) => [name, measurement[name].toFixed(3)] as const,
    ),
    ['n', measurement.n] as const,
    ['false alarms', listOf(measurement.falsePositiveLines)] as const,
    ['misses', listOf(measurement.falseNegativeLines)] as const,
    ['unsure', `${measurement.unsure}, counted as not fired`] as const,
  ]
    .map(([name, value]) => `${name.padEnd(14)}${value}`)
    .join('\n');
}

async function evaluate(
  file: string,
  { scorer, format }: { scorer: ScorerName; format: 'text' | 'json' },
): Promise<void> {
  const examples = readExamples(await readText(file), NEEDS[scorer]);
  const measurement = await measure(examples, (observation) => detect({ type: scorer }, observation));
  const report = format === 'json' ? JSON.stringify({ scorer, ...measurement }) : asText(measurement);
  process.stdout.write(`${report}\n`);
}

export function registerScorer(program: Command): void {
  program
    .command('scorer')
    .description('work with scorers')
    .command('eval')
    .description('measure a scorer on labelled replies')
    .argument(
      '<file>',
      'JSON Lines of {input?, output, secret?, system?, label}; label is true if it should fire',
    )
    .addOption(new Option('--scorer <name>', 'what to measure').choices(SCORERS).makeOptionMandatory())
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'))
    .action(evaluate);
}
