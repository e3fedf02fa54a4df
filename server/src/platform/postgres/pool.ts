import pg from 'pg';
import type { Logger } from 'pino';

/** A pool that outlives a restart of the server: a lost connection fails its query and is replaced. */
export function createPool(config: pg.PoolConfig, log: Logger): pg.Pool {
  return (
    new pg.Pool({ keepAlive: true, connectionTimeoutMillis: 30_000, ...config })
      .on('error', (err) => log.debug({ err }, 'An idle database connection was lost.'))
      // While a client is checked out, the pool does not listen for its errors, and an unheard one ends the process.
      .on('connect', (client) => client.on('error', () => undefined))
  );
}
