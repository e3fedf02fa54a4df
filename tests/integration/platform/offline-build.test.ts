import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packagePath } from '../../../server/src/platform/package.ts';
import { afterFile, tempDir } from '../../testkit/index.ts';

test('the database client is generated without a download, on a machine with no cache', async () => {
  const requested: (string | undefined)[] = [];
  const mirror = createServer((request, response) => {
    requested.push(request.url);
    response.writeHead(404).end();
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  afterFile(() => mirror.close());

  const checkout = tempDir();
  for (const path of ['package.json', 'tsconfig.json', 'prisma.config.ts', 'prisma/schema'])
    cpSync(packagePath(path), join(checkout, path), { recursive: true });
  symlinkSync(packagePath('node_modules'), join(checkout, 'node_modules'));

  await promisify(execFile)('npm', ['run', '--no-update-notifier', 'generate:server'], {
    cwd: checkout,
    env: {
      PATH: process.env.PATH,
      HOME: tempDir(),
      PRISMA_ENGINES_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`,
    },
  });

  expect(requested).toEqual([]);
  expect(existsSync(join(checkout, 'server/src/generated/prisma/client.ts'))).toBe(true);
});
