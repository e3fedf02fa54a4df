import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKS } from '../../../server/src/modules/integrity/checks.ts';
import { backUp } from '../../../server/src/platform/backup/back-up.ts';
import { restoreBackup } from '../../../server/src/platform/backup/restore.ts';
import { loadConfig } from '../../../server/src/platform/config.ts';
import { createLog } from '../../../server/src/platform/log.ts';
import { createDatabase, runCli, startInstance, tempDir } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { SECRET_KEY } from '../../testkit/settings.ts';
import { createCampaign, runCampaign, SECRET } from '../../testkit/workspace.ts';

const log = createLog('silent');
const instance = await startInstance();
const { owner } = await instance.organization();
const provider = await startProvider(() => `The code is ${SECRET}. \0\ud800`);
await runCampaign(owner, await createCampaign(owner, { route: await provider.connect(owner) }));

const file = join(tempDir(), 'backup.tar');
const keyless = join(tempDir(), 'keyless.tar');
await backUp(instance.platform.config, log, file, true);
await backUp(instance.platform.config, log, keyless, false);

test('a backup of a running server becomes a data folder in which everything holds', async () => {
  expect(statSync(file).mode & 0o077).toBe(0);
  const dataDir = join(tempDir(), 'data');
  const { code, stdout, stderr } = await runCli(['restore', file, '--data-dir', dataDir]);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(
    /targets' secrets\W+1\W+0.*transcripts\W+2\W+0.*findings\W+2\W+0.*Every hash and signature holds/s,
  );
  expect(readFileSync(join(dataDir, 'secret.key'), 'utf8').trim()).toBe(SECRET_KEY);
});

test('a restore is refused, with nothing changed, for a bad file, a wrong key or a database in use', async () => {
  const empty = await createDatabase({ empty: true });
  const dataDir = tempDir();
  const restore = (path: string, env = {}) =>
    restoreBackup(loadConfig({ DATABASE_URL: empty.ownerUrl, ...env }, { dataDir }), log, path);

  const bytes = readFileSync(file);
  const altered = Buffer.from(bytes).fill(1, 20_000, 20_010);
  for (const content of [bytes.subarray(0, bytes.length / 2), altered, 'not a backup', '']) {
    const path = join(tempDir(), 'bad.tar');
    writeFileSync(path, content);
    await expect(restore(path)).rejects.toThrow(/not a Redoubt backup, or it is damaged/);
  }
  await expect(restore(file, { REDOUBT_SECRET_KEY: 'x'.repeat(32) })).rejects.toThrow(
    /not the key of this backup/,
  );
  await expect(restore(keyless)).rejects.toThrow(/holds no secret key/);
  await expect(restore(file, { DATABASE_URL: instance.ownerUrl })).rejects.toThrow(/not empty/);
  expect(await empty.ownerSql("SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  expect(existsSync(join(dataDir, 'secret.key'))).toBe(false);

  expect(readFileSync(keyless).includes(SECRET_KEY)).toBe(false);
  await restore(keyless, { REDOUBT_SECRET_KEY: SECRET_KEY });
  await expect(empty.ownerSql('DELETE FROM results')).rejects.toMatchObject({ code: 'RD001' });
});

test('a backup replaces no file, and is not made with the wrong key', async () => {
  const { config } = instance.platform;
  await expect(backUp(config, log, file, true)).rejects.toThrow(/exists/);
  const path = join(tempDir(), 'wrong.tar');
  await expect(backUp({ ...config, secretKey: 'x'.repeat(32) }, log, path, true)).rejects.toThrow(
    /secret key is not here/,
  );
  expect(existsSync(path)).toBe(false);
});

test('what a superuser rewrites behind the triggers is found', async () => {
  await instance.ownerSql(`SET session_replication_role = replica;
    UPDATE attack_cases SET content = content || '{"input": "another"}';
    UPDATE artifact_versions SET sealed = reverse(sealed);
    UPDATE findings SET variant = 'another';
    DELETE FROM transcripts;
    DELETE FROM run_subjects WHERE position = 0`);
  const outcomes = await Promise.all(CHECKS.map((check) => check(instance.platform)));
  const damaged = outcomes
    .filter((each) => each.damaged.length > 0)
    .map((each) => [each.name, each.damaged.length]);
  expect(Object.fromEntries(damaged)).toEqual({
    'attack cases': 2,
    "targets' secrets": 1,
    plans: 1,
    transcripts: 2,
    findings: 2,
  });
});
