// `npm run release:freeze`: keeps what later versions must stay compatible with, under this version's number.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { proveTheFix } from '../examples/remediation/prove-the-fix.js';
import { withThrowawayInstance } from '../examples/remediation/throwaway.js';
import { build, fail, install } from './checkout.js';
import { requirePrograms } from './system.js';

install();
build(['build:server']);
await requirePrograms(['PostgreSQL']);

const { packagePath, readVersion } = await import('../server/dist/platform/package.js');
const { readArchive } = await import('../server/dist/platform/backup/archive.js');
const { OLDEST_MAJOR, programsFor } = await import('../server/dist/platform/postgres/programs.js');
if (programsFor().major !== OLDEST_MAJOR) {
  fail(
    `Every supported PostgreSQL must read the dump, so name the programs of ${OLDEST_MAJOR} in REDOUBT_POSTGRES_BIN.`,
  );
}

const draft = mkdtempSync(join(tmpdir(), 'redoubt-release-'));
const backup = join(draft, 'backup.tar');
const workspace = await withThrowawayInstance(async ({ url, apiKey, dataDir, env }) => {
  const signed = await proveTheFix({ url, apiKey });
  execFileSync(process.execPath, [packagePath('bin/redoubt.js'), 'backup', backup, '--data-dir', dataDir], {
    env,
    stdio: 'pipe',
  });
  return { apiKey, ...signed };
});
const migrations = await readArchive(backup, ({ manifest }) => manifest.migrations);
chmodSync(backup, 0o644);
writeFileSync(join(draft, 'release.json'), `${JSON.stringify({ migrations, ...workspace }, null, 2)}\n`);
copyFileSync(packagePath('schema.graphql'), join(draft, 'schema.graphql'));

const folder = packagePath(`tests/fixtures/releases/${readVersion()}`);
cpSync(draft, folder, { recursive: true });
rmSync(draft, { recursive: true });
console.log(folder);
