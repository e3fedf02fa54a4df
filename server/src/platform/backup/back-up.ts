import type { Logger } from 'pino';
import type { Config } from '../config.ts';
import { conflict } from '../errors.ts';
import { readVersion } from '../package.ts';
import { appliedMigrations, hasTable } from '../postgres/migrations.ts';
import { createVault, keyCheckOf, knownKey } from '../vault.ts';
import { writeArchive } from './archive.ts';
import { withRawDatabase } from './tools.ts';

/** One consistent snapshot, while the server goes on. Nothing is migrated, so it can come before an upgrade. */
export async function backUp(config: Config, log: Logger, file: string, withKey: boolean): Promise<void> {
  const key = withKey ? knownKey(config) : null;
  await writeArchive(file, key, (path) =>
    withRawDatabase(config, log, async (database) => {
      const { client } = database;
      if (!(await hasTable(client, 'installation')))
        throw conflict('This database holds no Redoubt installation.');
      const { rows } = await client.query<{ keyCheck: string }>('SELECT "keyCheck" FROM installation');
      const keyCheck = rows[0]?.keyCheck ?? '';
      if (withKey && (!key || keyCheckOf(createVault(key)) !== keyCheck)) {
        throw conflict("This database's secret key is not here. Set REDOUBT_SECRET_KEY, or add --no-key.");
      }
      const createdAt = new Date().toISOString();
      const migrations = await appliedMigrations(client);
      // Jobs are found again from their rows, so the queue is left out.
      const args = ['--format=custom', '--exclude-schema=bullmq', '--no-acl', `--file=${path}`];
      const postgresMajor = await database.run('pg_dump', args);
      return { release: readVersion(), createdAt, postgresMajor, migrations, keyCheck };
    }),
  );
}
