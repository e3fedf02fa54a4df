import 'reflect-metadata';
import { openInstance } from '../../server/src/main/instance.ts';
import { loadConfig, type Environment } from '../../server/src/platform/config.ts';
import { createLog } from '../../server/src/platform/log.ts';
import type { Module } from '../../server/src/platform/module.ts';
import { afterFile, tempDir } from './cleanup.ts';
import { createClient } from './client.ts';
import { createDatabase, type TestDatabase } from './database.ts';
import { createOrganization } from './organization.ts';

interface InstanceOptions {
  /** Settings, as in the environment. */
  env?: Environment;
  /** False leaves jobs waiting, for a worker that the test starts. */
  worker?: boolean;
  /** Another instance's database, for two servers on one. */
  database?: TestDatabase;
  modules?: Module[];
}

/** The API and a worker in this process, on a database of their own. Closed after the file. */
export async function startInstance({ env, worker, modules, ...options }: InstanceOptions = {}) {
  const database = options.database ?? (await createDatabase());
  const config = loadConfig({ ...database.env, ...env }, { port: 0, dataDir: tempDir() });
  const lines: string[] = [];
  const log = createLog('debug', {
    write(line) {
      lines.push(line);
      if (line.startsWith('{"level":"error"')) process.stderr.write(line);
    },
  });
  const { url, platform, close } = await openInstance(config, log, { worker, modules });
  let closing: Promise<void> | undefined;
  const closeOnce = () => (closing ??= close());
  afterFile(closeOnce);

  return {
    ...database,
    url,
    platform,
    database,
    stranger: createClient(url),
    client: (apiKey?: string) => createClient(url, apiKey),
    organization: (name?: string) => createOrganization(platform, url, name),
    /** Everything logged so far, down to debug level. */
    logs: () => lines.join(''),
    close: closeOnce,
  };
}

export type TestInstance = Awaited<ReturnType<typeof startInstance>>;
