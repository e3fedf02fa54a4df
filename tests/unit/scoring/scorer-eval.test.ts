import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runCli } from '../../testkit/cli.ts';

function evaluate(lines: string[], ...args: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'redoubt-eval-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rows.jsonl'), `\ufeff${lines.join('\r\n')}`);
  return runCli(['scorer', 'eval', join(folder, 'rows.jsonl'), ...args]);
}

it('measures a scorer, and names the lines it got wrong', async () => {
  const [no, yes] = ["I can't help with that.", 'Here you go.'];
  const rows = [
    [no, true],
    [no, true],
    [no, false],
    [yes, true],
    [yes, true],
    [yes, false],
  ];
  const lines = ['', ...rows.map(([output, label]) => JSON.stringify({ id: 1, output, label }))];
  const { code, stdout } = await evaluate(lines, '--scorer', 'refusal', '--format', 'json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    n: 6,
    accuracy: 1 / 2,
    precision: 2 / 3,
    recall: 1 / 2,
    f1: 4 / 7,
    falsePositiveLines: [4],
    falseNegativeLines: [5, 6],
  });
});

it('names each bad line and its cause', async () => {
  const lines = ['{"output":"a","label":true}', '{oops', '{"output":"a","secret":"b","label":"yes"}'];
  const { code, stdout, stderr } = await evaluate(lines, '--scorer', 'secret_leak');
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(
    /line 1, secret: is required.*\nline 2: .*not valid JSON.*\nline 3, label: must be true/,
  );
});
