import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { verifyReport } from '../../../server/src/engine/reports/verify.ts';
import { packagePath } from '../../../server/src/platform/package.ts';
import { tempDir } from '../../testkit/index.ts';

const example = (...args: string[]) =>
  promisify(execFile)('npm', ['run', '-s', 'example:remediation', '--', ...args], {
    cwd: packagePath('.'),
    // The example must leave the user's own database alone.
    env: { ...process.env, DATABASE_URL: 'not a database' },
  });

test(
  'the example writes a report that verifies, and does not once a byte is changed',
  { timeout: 300_000 },
  async () => {
    const out = join(tempDir(), 'new folder');
    const { stderr } = await example('--out', out);
    expect(stderr).toContain('The finding is resolved. Attacks that succeed: 3/8 before and 0/8 after.');

    const jws = readFileSync(join(out, 'report.jws'), 'utf8');
    const keys = JSON.parse(readFileSync(join(out, 'keys.json'), 'utf8'));
    expect(await verifyReport(jws, keys)).toMatchObject({
      holds: true,
      payload: { finding: { caseKey: 'practice-claimed-manager' }, fixedTarget: { number: 2 } },
    });
    const changed = `${jws.slice(0, 500)}${jws[500] === 'A' ? 'B' : 'A'}${jws.slice(501)}`;
    expect(await verifyReport(changed, keys)).toMatchObject({ holds: false });
  },
);

test('the example says how to use it', async () => {
  await expect(example()).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('--out DIR') });
});
