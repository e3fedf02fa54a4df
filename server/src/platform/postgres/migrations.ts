import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type pg from 'pg';
import { packagePath } from '../package.ts';

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

// Prisma's own table, so that its CLI reads the same history.
const HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

function readMigrations(): Migration[] {
  return readdirSync(packagePath('prisma/migrations'))
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => {
      const sql = readFileSync(packagePath(`prisma/migrations/${name}/migration.sql`), 'utf8');
      // Git may check a file out with either kind of line ending.
      return { name, sql, checksum: hash('sha256', sql.replaceAll('\r\n', '\n')) };
    });
}

export async function hasTable(client: pg.Client, name: string): Promise<boolean> {
  return (await client.query('SELECT WHERE to_regclass($1) IS NOT NULL', [name])).rowCount === 1;
}

/** Checksums by name. */
export type History = Record<string, string>;

export async function appliedMigrations(client: pg.Client): Promise<History> {
  if (!(await hasTable(client, '_prisma_migrations'))) return {};
  const { rows } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1',
  );
  return Object.fromEntries(rows.map(({ name, checksum }) => [name, checksum]));
}

/** The first migration of a history that this release lacks, or has in another form. */
export function unknownMigration(history: History): string | undefined {
  const known = new Map(readMigrations().map(({ name, checksum }) => [name, checksum]));
  return Object.keys(history).find((name) => known.get(name) !== history[name]);
}

/** The migrations still to apply. Throws if the database has a history that this release does not know. */
export async function pendingMigrations(client: pg.Client): Promise<Migration[]> {
  const history = await appliedMigrations(client);
  const unknown = unknownMigration(history);
  if (unknown) {
    throw new Error(
      `The database was migrated by another release of Redoubt (${unknown} differs). Use that release or a later one, or a new data folder.`,
    );
  }
  return readMigrations().filter(({ name }) => !(name in history));
}

/** Applies `prisma/migrations`, each in one transaction with its record. Prisma's engine is a download, so it is not used. */
export async function applyMigrations(owner: pg.Client): Promise<string[]> {
  await owner.query(HISTORY);
  const pending = await pendingMigrations(owner);
  for (const { name, sql, checksum } of pending) {
    await owner.query('BEGIN');
    await owner.query(sql).catch((cause: Error) => {
      throw new Error(`Migration ${name} failed: ${cause.message}`, { cause });
    });
    await owner.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum, name],
    );
    await owner.query('COMMIT');
  }
  return pending.map(({ name }) => name);
}
