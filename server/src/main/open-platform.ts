import type { Logger } from 'pino';
import type { Config } from '../platform/config.ts';
import type { Platform } from '../platform/context.ts';
import { createDatabase } from '../platform/database.ts';
import { openEvents } from '../platform/events.ts';
import { followExposure } from '../platform/exposure.ts';
import { createOutbound } from '../platform/outbound.ts';
import { createPipelined } from '../platform/postgres/pipeline.ts';
import { createPool } from '../platform/postgres/pool.ts';
import { preparePostgres } from '../platform/postgres/prepare.ts';
import { openQueue, type QueueBackend } from '../platform/queue-backend.ts';
import { openVault } from '../platform/vault.ts';

export interface OpenPlatform {
  platform: Platform & { queue: QueueBackend };
  close: () => Promise<void>;
}

const POOL_SIZE = 20;

export async function openPlatform(config: Config, log: Logger): Promise<OpenPlatform> {
  const vault = openVault(config);
  const postgres = await preparePostgres(config, vault, log);
  const events = await openEvents(postgres.connection, log);
  const pool = createPool({ ...postgres.connection, max: POOL_SIZE, pipeline: true }, log);
  const db = createDatabase(pool);
  const queue = openQueue(postgres.connection, config.redisUrl, log);
  const isExposed = await followExposure(db, events, log);
  const outbound = createOutbound({
    get allowPrivate() {
      return config.isLocal && !isExposed();
    },
    allowList: config.outboundAllowList,
  });
  return {
    platform: { config, db, events, log, outbound, pipelined: createPipelined(pool), queue, vault },
    async close() {
      await Promise.all([queue.close(), events.close(), outbound.close(), db.$disconnect()]);
      await pool.end();
      await postgres.close();
    },
  };
}
