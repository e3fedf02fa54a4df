import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packagePath } from '../../../server/src/platform/package.ts';
import { createDatabase, tempDir } from '../../testkit/index.ts';

/** How to run a command in a network namespace that has only loopback, if this system allows one. */
const isolation = ['--net', '--net --map-root-user']
  .map((flags) => [...flags.split(' '), 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'])
  .find((args) => spawnSync('unshare', [...args, 'true']).status === 0);

const place = isolation ? 'in a loopback-only network namespace' : 'with its sockets watched';

test(`the main path, ${place}, reaches only its configured endpoints`, { timeout: 900_000 }, async () => {
  const dataDir = tempDir();
  const env = {
    ...(await createDatabase()).env,
    PATH: process.env.PATH,
    REDOUBT_DATA_DIR: dataDir,
    MODEL_KEY: 'a-key',
    ISOLATED: isolation && 'yes',
  };
  const command = [process.execPath, '--import', 'tsx', 'tests/integration/platform/main-path.ts'];
  const [program = '', ...args] = isolation ? ['unshare', ...isolation, ...command] : command;
  await promisify(execFile)(program, args, { cwd: packagePath(''), env });

  const { configured, reached, lookedUp, kernel } = JSON.parse(
    readFileSync(join(dataDir, 'seen.json'), 'utf8'),
  );
  expect(reached.sort()).toEqual(configured.sort());
  expect(lookedUp.filter((name: string) => name !== '127.0.0.1')).toEqual([]);
  if (isolation) {
    expect(kernel).toMatchObject({ failed: 0, datagrams: 0, unroutable: 0 });
    expect(kernel.opened).toBeGreaterThanOrEqual(configured.length);
  }
});
