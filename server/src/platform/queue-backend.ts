import {
  createPostgresBackend,
  DEFAULT_SCHEMA,
  Queue,
  runMigrations,
  withBackend,
  Worker,
  type JobsOptions,
} from 'bullmq';
import { Redis } from 'ioredis';
import type pg from 'pg';
import type { Logger } from 'pino';
import { newId } from './ids.ts';
import { createPool } from './postgres/pool.ts';
import type { JobName, Queue as JobQueue } from './queue.ts';

export interface QueueBackend extends JobQueue {
  hasWaiting(name: JobName): Promise<boolean>;
  /** Takes jobs of that name until the returned function is called. Jobs in hand are the caller's to wait for. */
  consume(name: JobName, concurrency: number, handle: (id: string) => Promise<void>): () => Promise<void>;
  close(): Promise<void>;
}

interface Closable {
  on(event: 'error', listener: (error: Error) => void): unknown;
  close(force?: boolean): Promise<void>;
}

interface Producer extends Closable {
  add(name: string, id: string, options: JobsOptions): Promise<unknown>;
  getWaitingCount(): Promise<number>;
}

interface Store {
  queue(name: string): Producer;
  worker(name: string, handle: (job: { data: string }) => Promise<void>, concurrency: number): Closable;
  close(): Promise<void> | void;
}

function postgresStore(postgres: pg.ClientConfig, log: Logger): Store {
  const backend = withBackend(createPostgresBackend);
  // Each kind of job keeps one of these connections to listen on.
  const connection = createPool({ ...postgres, max: 10, options: `-c search_path=${DEFAULT_SCHEMA}` }, log);
  // Every queue and worker listens for the pool's errors, which is more than Node expects.
  connection.setMaxListeners(0);
  return {
    queue: (name) => new backend.Queue<string>(name, { connection }),
    worker: (name, handle, concurrency) =>
      new backend.Worker<string>(name, handle, { connection, concurrency }),
    close: () => connection.end(),
  };
}

function redisStore(url: string, log: Logger): Store {
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  connection.on('error', (err) => log.warn({ err }, 'Redis is unreachable.'));
  const options = { connection, prefix: 'redoubt' };
  return {
    queue: (name) => new Queue<string>(name, options),
    worker: (name, handle, concurrency) => new Worker<string>(name, handle, { ...options, concurrency }),
    close: () => connection.disconnect(),
  };
}

export async function migrateQueue(owner: pg.Client): Promise<void> {
  await runMigrations(owner);
}

const PATIENCE_MS = 2000;

/** BullMQ waits for a lost Redis without end. No request and no shutdown should wait with it. */
function impatiently(work: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The queue did not answer.')), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** BullMQ on Redis if there is one, else on PostgreSQL. */
export function openQueue(
  postgres: pg.ClientConfig,
  redisUrl: string | undefined,
  log: Logger,
): QueueBackend {
  const store = redisUrl ? redisStore(redisUrl, log) : postgresStore(postgres, log);
  const producers = new Map<JobName, Producer>();
  const report = (err: unknown): void => log.warn({ err }, 'The queue reported an error.');

  function producer(name: JobName): Producer {
    let queue = producers.get(name);
    if (!queue) {
      queue = store.queue(name);
      queue.on('error', report);
      producers.set(name, queue);
    }
    return queue;
  }

  return {
    async enqueue(name, id) {
      // A fresh id, so that what a killed worker left behind never makes this a duplicate.
      // BullMQ's own ids need a sequence, which the server's role may not create.
      const options = { jobId: newId(), removeOnComplete: true, removeOnFail: true };
      const added = producer(name).add(name, id, options);
      await impatiently(added).catch(report);
    },
    hasWaiting: async (name) => (await producer(name).getWaitingCount()) > 0,
    consume(name, concurrency, handle) {
      const worker = store.worker(name, (job) => handle(job.data), concurrency);
      worker.on('error', report);
      return async () => void (await impatiently(worker.close()).catch(report));
    },
    async close() {
      await impatiently(Promise.all([...producers.values()].map((queue) => queue.close()))).catch(report);
      await impatiently(Promise.resolve(store.close())).catch(report);
    },
  };
}
