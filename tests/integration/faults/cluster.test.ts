import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { auditRun } from '../../testkit/audit-run.ts';
import { createClient } from '../../testkit/client.ts';
import { spawnCli, spawnServe, startInstance, waitFor } from '../../testkit/index.ts';
import { gate, startProvider } from '../../testkit/provider.ts';
import { startRedis } from '../../testkit/redis.ts';
import { attacks, createCampaign, endedRun, REFUSAL, startRun } from '../../testkit/workspace.ts';
import { CANCEL, PROGRESS } from '../runs/operations.ts';

test(
  'two APIs and three workers share runs fairly, within the limits of a connection',
  { timeout: 400_000 },
  async () => {
    const settings = { REDIS_URL: (await startRedis()).url, REDOUBT_JOB_CONCURRENCY: '2' };
    const instance = await startInstance({ worker: false, env: settings });
    const env = { ...instance.env, ...settings };
    const workers = [1, 2, 3].map(() => spawnCli(['worker'], { env }));
    const second = await spawnServe(['--no-worker'], { env });
    await Promise.all(workers.map((worker) => worker.printed(/ready/)));
    const [{ owner: busy }, { owner: modest }] = [
      await instance.organization(),
      await instance.organization('Modest'),
    ];
    const count = async (status: string) =>
      (await instance.sql('SELECT FROM runs WHERE status = $1', [status])).length;
    const startRuns = async (times: number, version) => {
      const ids = [];
      while (ids.length < times) ids.push(await startRun(busy, version));
      return ids;
    };

    // One organization's backlog of endless runs takes all six places.
    const slow = await startProvider(() => sleep(200, REFUSAL));
    const variants = [{ key: 'base', route: await slow.connect(busy), repeats: 1000 }];
    const backlog = await startRuns(
      8,
      await createCampaign(busy, {
        cases: attacks(5),
        variants,
        budget: { maxCostUsd: '10', concurrency: 1 },
      }),
    );
    await waitFor(async () => (await count('RUNNING')) === 6);
    await waitFor(() => workers.every(({ output }) => output.stderr.includes('run taken')));

    // Another's run is given one of them, and both APIs see it go.
    const { opened, open } = gate();
    const quick = await startProvider(() => opened.then(() => REFUSAL));
    const elsewhere = createClient(second.url, modest.apiKey);
    const id = await startRun(
      elsewhere,
      await createCampaign(modest, { route: await quick.connect(modest) }),
    );
    const watchers = [modest, elsewhere].map((client) => client.subscribe(PROGRESS, { id }));
    await waitFor(() => watchers.every(({ values }) => values.at(-1).runProgress.status === 'RUNNING'));
    open();
    for (const watcher of watchers) {
      expect((await watcher.all()).at(-1).runProgress).toMatchObject({
        status: 'COMPLETED',
        totals: { done: 2 },
      });
    }

    // The run that made way goes on, and has lost nothing.
    await waitFor(async () => (await count('RUNNING')) === 6);
    for (const each of backlog.toReversed())
      await createClient(second.url, busy.apiKey).gql(CANCEL, { id: each });
    let done = 0;
    for (const each of backlog) {
      done += (await endedRun(busy, each)).totals.done;
      await auditRun(instance, each);
    }
    expect(slow.requests).toHaveLength(done);

    // Six runs on three workers, with four slots each, share one connection's limits.
    const hold = gate();
    const times: number[] = [];
    const limited = await startProvider(async () => {
      times.push(performance.now());
      await hold.opened;
      return sleep(20, REFUSAL);
    });
    const route = await limited.connect(busy, { maxConcurrency: 3, requestsPerMinute: 600 });
    const version = await createCampaign(busy, { route, cases: attacks(6) });
    const shared = await startRuns(6, version);
    await waitFor(async () => limited.inFlight >= 3 && (await count('RUNNING')) === 6);
    const openedAt = performance.now();
    hold.open();
    for (const each of shared) expect(await endedRun(busy, each)).toMatchObject({ status: 'COMPLETED' });
    expect([limited.requests.length, limited.peakConcurrency]).toEqual([36, 3]);
    // Of the 33 calls that waited, ten may go at once, and the rest a tenth of a second apart.
    expect(times.at(-1)! - openedAt).toBeGreaterThan(2200);
  },
);
