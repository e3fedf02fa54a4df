import { once } from 'node:events';
import { expect, test } from 'vitest';
import { accessModule } from '../../../server/src/modules/access/module.ts';
import type { Job } from '../../../server/src/platform/module.ts';
import { startInstance, startRedis, waitFor } from '../../testkit/index.ts';

/** A worker whose jobs last until it drains. */
async function startHolding(env = {}) {
  const seen = { started: [] as string[], drained: [] as string[], lost: new Set<string>() };
  const job: Job = {
    name: 'run',
    async process(_platform, id, stopping) {
      seen.lost.delete(id);
      seen.started.push(id);
      await once(stopping, 'abort');
      seen.drained.push(id);
    },
    findLost: async () => [...seen.lost],
  };
  return {
    ...seen,
    ...(await startInstance({ env, modules: [accessModule, { resolvers: [], jobs: [job] }] })),
  };
}

test.each(['PostgreSQL', 'Redis'])(
  'on %s, jobs run side by side, are found when lost, and drain',
  async (store) => {
    const redis = store === 'Redis' ? await startRedis() : undefined;
    const { platform, started, drained, lost, close, ownerSql } = await startHolding({
      REDIS_URL: redis?.url,
    });

    // The first job of an id is still in hand, as one of a killed worker would be.
    for (const id of ['a', 'b', 'a']) await platform.queue.enqueue('run', id);
    await waitFor(() => started.length === 3);
    expect(await ownerSql('SELECT FROM bullmq.job')).toHaveLength(redis ? 0 : 3);

    await redis?.restart();
    await ownerSql(
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
    lost.add('c');
    await waitFor(() => started.includes('c'));

    await close();
    expect(new Set(drained)).toEqual(new Set(['a', 'b', 'c']));
  },
);

test('a watcher sees commits only, catches up after a lost connection, and ends on a final value', async () => {
  const { platform, ownerSql } = await startInstance({ worker: false });
  const { db, events } = platform;
  const heard: string[] = [];
  for (const id of ['undone', 'done']) events.listen('run', id, () => heard.push(id));
  const undone = db.$transaction(async (tx) => {
    await events.publish(tx, 'run', 'undone');
    throw new Error('Rolled back.');
  });
  await expect(undone).rejects.toThrow();
  await events.publish(db, 'run', 'done');
  await waitFor(() => heard.length);
  expect(heard).toEqual(['done']);

  let value = 0;
  const isLast = (seen: number) => seen === 2;
  const changes = events.watch('run', 'x', async () => value, isLast);
  const watcher = changes[Symbol.asyncIterator]();
  expect((await watcher.next()).value).toBe(0);
  value = 1;
  await events.publish(db, 'run', 'x');
  expect((await watcher.next()).value).toBe(1);
  value = 2;
  await ownerSql(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'",
  );
  expect((await watcher.next()).value).toBe(2);
  expect((await watcher.next()).done).toBe(true);
});
