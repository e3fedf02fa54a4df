// `npm run bench`. The method is in docs/performance.md.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command, Option } from 'commander';
import { ROWS, type Line } from './rows.ts';
import { openStack } from './stack.ts';

const names = Object.keys(ROWS);
const { only, results } = new Command('bench')
  .addOption(new Option('--only <rows...>', 'the rows to measure').choices(names).default(names, 'all'))
  .option('--results <count>', 'how many results `pages` stores first', Number, 1_000_000)
  .addHelpText('after', '\nSet BENCH_PROMPTFOO to the path of the promptfoo program to measure it too.')
  .parse()
  .opts<{ only: string[]; results: number }>();

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)} at the start`;
const stack = await openStack();
const lines: Line[] = [];
try {
  for (const name of names.filter((each) => only.includes(each))) {
    console.error(`Measuring ${name}…`);
    lines.push(...(await ROWS[name]!(stack, { results })));
  }
} finally {
  const cells = [
    ['Work', 'promptfoo', 'Redoubt', 'Target'],
    ...lines.map(({ work, peer = '', ours, target = '' }) => [work, peer, ours, target]),
  ];
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const row of cells)
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`);
  console.log(`\n${machine}`);
  await stack.close();
}
