import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../../server/src/main/connect.ts';
import { createClient, PASSWORD, runCli, spawnServe, tempDir, waitFor } from '../../testkit/index.ts';

const VIEWER = '{ viewer { user { name } organization { id } } }';
const pidFile = (dataDir: string) => join(dataDir, 'postgres', 'postmaster.pid');
const postmaster = (dataDir: string) => Number.parseInt(readFileSync(pidFile(dataDir), 'utf8'));

test(
  'a data folder is shared, survives kill -9 of either process, and is left stopped',
  { timeout: 240_000 },
  async () => {
    // Deeper than a socket's path may be, under a folder that no other account can enter.
    const dataDir = join(tempDir(), 'a long name '.repeat(8).trim(), 'data');

    const alone = await connect({ dataDir });
    const operator = (await createClient(alone.url, alone.apiKey).gql(VIEWER)).viewer;
    expect(operator.user.name).toBe('Local operator');
    await alone.close();
    expect(existsSync(pidFile(dataDir))).toBe(false);
    for (const name of ['.', 'secret.key', 'operator.key', 'postgres']) {
      expect(statSync(join(dataDir, name)).mode & 0o077, name).toBe(0);
    }

    const first = await spawnServe(['--data-dir', dataDir]);
    const [, token] = await first.printed(/setup\?token=(\w+)/);
    const { completeSetup } = await createClient(first.url).gql(
      'mutation ($input: CompleteSetupInput!) { completeSetup(input: $input) { organization { id } } }',
      { input: { token, name: 'Owner', email: 'owner@example.com', password: PASSWORD } },
    );
    expect(completeSetup.organization).toEqual(operator.organization);
    expect(await connect({ dataDir })).toMatchObject({ url: first.url, apiKey: alone.apiKey });

    const killed = postmaster(dataDir);
    process.kill(killed, 'SIGKILL');
    await waitFor(
      async () =>
        postmaster(dataDir) !== killed && (await createClient(first.url, alone.apiKey).gql(VIEWER)).viewer,
    );

    const orphan = postmaster(dataDir);
    await first.stop('SIGKILL');
    const second = await spawnServe(['--data-dir', dataDir]);
    expect(postmaster(dataDir)).toBe(orphan);

    const recovered = await runCli(['recover', 'owner@example.com', '--data-dir', dataDir]);
    const input = { email: 'owner@example.com', password: recovered.stdout.trim() };
    await createClient(second.url).gql('mutation ($input: SignInInput!) { signIn(input: $input) { role } }', {
      input,
    });

    expect(await second.stop()).toMatchObject({
      code: 0,
      stdout: `Redoubt is ready at ${second.url}/red-team\n`,
    });
    expect(existsSync(pidFile(dataDir))).toBe(false);
  },
);

test('a data folder of another major version is named as such', async () => {
  const dataDir = tempDir();
  mkdirSync(join(dataDir, 'postgres'));
  writeFileSync(join(dataDir, 'postgres', 'PG_VERSION'), '12\n');
  await expect(connect({ dataDir })).rejects.toThrow(/made by PostgreSQL 12/);
});

test('a REDOUBT_POSTGRES_BIN without the programs is named as the cause', async () => {
  const env = { REDOUBT_POSTGRES_BIN: tempDir() };
  expect(await runCli(['migrate', '--data-dir', tempDir()], { env })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`REDOUBT_POSTGRES_BIN names ${env.REDOUBT_POSTGRES_BIN}, which lacks`),
  });
});

test('bad usage exits with 2, and says why on standard error', async () => {
  expect(await runCli(['serve', '--port', 'eighty'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('A port is a number'),
  });
});
