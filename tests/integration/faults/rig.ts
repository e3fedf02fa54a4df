import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnCli, startInstance, waitFor } from '../../testkit/index.ts';
import type { TestDatabase } from '../../testkit/database.ts';
import { startProvider } from '../../testkit/provider.ts';
import { startRedis } from '../../testkit/redis.ts';

/** `npm run test:faults` sets how many kills its long round makes. */
export const LONG_ROUND_KILLS = Number(process.env.FAULT_KILLS ?? 0);

/** Whole numbers below a bound, in an order that the seed fixes. */
export function seeded(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** An API and worker processes on a data folder of their own, so that its PostgreSQL can be brought down. */
export async function startRig(queue: 'PostgreSQL' | 'Redis') {
  const redis = queue === 'Redis' ? await startRedis() : undefined;
  const env = { REDIS_URL: redis?.url };
  const instance = await startInstance({ worker: false, env, database: { env: {} } as TestDatabase });
  const { db, config } = instance.platform;
  const { owner } = await instance.organization();
  const provider = await startProvider();

  const rig = {
    owner,
    provider,
    route: await provider.connect(owner, { price: { perCall: '0.01' } }),
    /** Under a shared limit, a worker's transaction takes several round trips, and can be frozen between them. */
    limitedRoute: await provider.connect(owner, { price: { perCall: '0.01' }, maxConcurrency: 500 }),
    redis,
    spawn: (args: string[], cwd?: string) => spawnCli([...args, '--data-dir', config.dataDir], { env, cwd }),
    db,
    sql: (text: string, values: unknown[] = []) =>
      db.$queryRawUnsafe<Record<string, never>[]>(text, ...values),
    worker: undefined as ReturnType<typeof spawnCli> | undefined,
    /** When there was last no process that could have gone on. */
    readyAt: 0,

    async startWorker() {
      rig.worker = rig.spawn(['worker']);
      await rig.worker.printed(/ready/);
      rig.readyAt = performance.now();
    },

    async stopWorker(signal: NodeJS.Signals) {
      const { worker } = rig;
      rig.worker = undefined;
      return worker?.stop(signal);
    },

    /** An immediate shutdown, which is a crash to PostgreSQL. Redoubt starts it again. */
    async crashPostgres() {
      const recorded = () =>
        Number.parseInt(readFileSync(join(config.dataDir, 'postgres/postmaster.pid'), 'utf8'));
      const pid = recorded();
      process.kill(pid, 'SIGQUIT');
      await waitFor(async () => recorded() !== pid && (await rig.sql('SELECT 1')), { timeout: 120_000 });
      rig.readyAt = performance.now();
    },
  };
  return rig;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
