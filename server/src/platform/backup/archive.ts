import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdtemp, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { create, extract } from 'tar';
import { z } from 'zod';
import { readPrivateFile } from '../data-folder.ts';
import { invalid } from '../errors.ts';

const [MANIFEST, DUMP, KEY] = ['manifest.json', 'database.dump', 'secret.key'];

const manifestSchema = z.object({
  format: z.literal('redoubt-backup/1'),
  release: z.string(),
  createdAt: z.string(),
  /** Of the `pg_dump` that wrote it. No older `pg_restore` reads it. */
  postgresMajor: z.number(),
  /** Each applied migration's checksum, by name. */
  migrations: z.record(z.string(), z.string()),
  keyCheck: z.string(),
  dumpSha256: z.string(),
});

export type Manifest = z.output<typeof manifestSchema>;

export interface Backup {
  manifest: Manifest;
  /** The path of the database, in the custom format of `pg_dump`. */
  dump: string;
  secretKey: string | null;
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Writes an owner-only tar file. It is built beside its place and moved in, so that a failure leaves no half of one. */
export async function writeArchive(
  file: string,
  secretKey: string | null,
  dumpTo: (path: string) => Promise<Omit<Manifest, 'format' | 'dumpSha256'>>,
): Promise<void> {
  if (existsSync(file)) throw invalid(file, 'The file exists. Choose another name.');
  const cwd = await mkdtemp(join(dirname(file), '.redoubt-backup-')).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw invalid(file, `Its folder cannot be written (${code}).`);
    },
  );
  try {
    const facts = await dumpTo(join(cwd, DUMP));
    const manifest: Manifest = {
      format: 'redoubt-backup/1',
      ...facts,
      dumpSha256: await hashFile(join(cwd, DUMP)),
    };
    await writeFile(join(cwd, MANIFEST), JSON.stringify(manifest, null, 2));
    if (secretKey) await writeFile(join(cwd, KEY), secretKey, { mode: 0o600 });
    const draft = join(cwd, 'backup.tar');
    await create({ cwd, file: draft, mode: 0o600, portable: true }, [
      MANIFEST,
      ...(secretKey ? [KEY] : []),
      DUMP,
    ]);
    const written = await open(draft, 'r+');
    await written.sync().finally(() => written.close());
    await rename(draft, file);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

async function unpack(file: string, cwd: string): Promise<Backup> {
  if (!existsSync(file)) throw invalid(file, 'There is no such file.');
  try {
    await extract({
      file,
      cwd,
      strict: true,
      preserveOwner: false,
      filter: (path, entry) =>
        [MANIFEST, DUMP, KEY].includes(path) && 'type' in entry && entry.type === 'File',
    });
    const manifest = manifestSchema.parse(JSON.parse(await readFile(join(cwd, MANIFEST), 'utf8')));
    const dump = join(cwd, DUMP);
    if ((await hashFile(dump)) === manifest.dumpSha256)
      return { manifest, dump, secretKey: readPrivateFile(cwd, KEY) };
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['EACCES', 'ENOSPC', 'EROFS'].includes(code)) throw error;
  }
  throw invalid(file, 'It is not a Redoubt backup, or it is damaged or cut short.');
}

export async function readArchive<T>(file: string, use: (backup: Backup) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'redoubt-restore-'));
  try {
    return await use(await unpack(file, folder));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
