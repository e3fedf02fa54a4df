import type { Logger } from 'pino';
import type { Config } from '../config.ts';
import { conflict } from '../errors.ts';
import { unknownMigration } from '../postgres/migrations.ts';
import { createVault, keepKey, keyCheckOf, knownKey } from '../vault.ts';
import { readArchive, type Backup, type Manifest } from './archive.ts';
import { withRawDatabase } from './tools.ts';

function keyFor(config: Config, { manifest, secretKey }: Backup): string {
  const key = knownKey(config) ?? secretKey;
  if (!key)
    throw conflict(
      'This backup holds no secret key. Set REDOUBT_SECRET_KEY to the one that it was made with.',
    );
  if (keyCheckOf(createVault(key)) === manifest.keyCheck) return key;
  throw conflict(
    config.secretKey
      ? `REDOUBT_SECRET_KEY is not the key of this backup.${secretKey ? ' Read that with: tar -xOf FILE secret.key' : ''}`
      : `${config.dataDir} belongs to another installation. Name a new folder with --data-dir.`,
  );
}

/** Fills an empty database, all or nothing. It never replaces one. */
export function restoreBackup(config: Config, log: Logger, file: string): Promise<Manifest> {
  return readArchive(file, async (backup) => {
    const { manifest } = backup;
    if (unknownMigration(manifest.migrations)) {
      throw conflict(
        `This backup is from Redoubt ${manifest.release}, whose migrations this release lacks. Use that release or a later one.`,
      );
    }
    const key = keyFor(config, backup);
    await withRawDatabase(config, log, async (database) => {
      if ((await database.client.query("SELECT FROM pg_tables WHERE schemaname = 'public'")).rowCount) {
        throw conflict('The database is not empty. Restore into a new data folder or a new database.');
      }
      if (database.major < manifest.postgresMajor) {
        throw conflict(
          `This backup needs PostgreSQL ${manifest.postgresMajor} or later, and this is ${database.major}. Install it, then restore into a new data folder or database.`,
        );
      }
      if (!config.secretKey) keepKey(config, key);
      await database.run('pg_restore', [
        '--single-transaction',
        '--no-owner',
        '--no-acl',
        '--no-comments',
        backup.dump,
      ]);
      // A dump holds no statistics, and without them the first queries would be planned badly.
      await database.client.query('ANALYZE');
    });
    return manifest;
  });
}
