import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Statements } from './postgres/pipeline.ts';
import { watchChanges } from './watch.ts';

/** An event says only that the thing with this id changed. Listeners read the rest from its row. */
export type Topic = 'run' | 'run-cancelled' | 'generation' | 'proof' | 'access' | 'exposure';

export interface Events {
  /** Delivered to every process if and when the transaction commits. */
  publish(tx: Statements, topic: Topic, id: string): Promise<void>;
  /** Also called after a lost connection is restored, since events may have been missed. Returns the way to stop. */
  listen(topic: Topic, id: string, onChange: () => void): () => void;
  /** For subscriptions: the current value, then a fresh one after changes (coalesced), ending once `isFinal`. */
  watch<T>(
    topic: Topic,
    id: string,
    read: () => Promise<T>,
    isFinal: (value: T) => boolean,
  ): AsyncIterable<T>;
}

const CHANNEL = 'redoubt';
const RECONNECT_MS = 500;

/** Events over LISTEN and NOTIFY, on one connection for the whole process. */
export async function openEvents(
  connection: pg.ClientConfig,
  log: Logger,
): Promise<Events & { close(): Promise<void> }> {
  const emitter = new EventEmitter().setMaxListeners(0);
  let isClosed = false;

  async function connect(): Promise<pg.Client> {
    const next = new pg.Client({ ...connection, keepAlive: true });
    next.on('error', () => undefined).on('notification', ({ payload = '' }) => emitter.emit(payload));
    await next.connect();
    await next.query(`LISTEN ${CHANNEL}`);
    return next.once('end', () => {
      if (!isClosed) client = reconnect();
    });
  }

  async function reconnect(): Promise<pg.Client | undefined> {
    log.warn('The connection for live updates was lost. Reconnecting.');
    while (!isClosed) {
      const restored = await connect().catch(() => sleep(RECONNECT_MS, undefined));
      if (!restored) continue;
      for (const name of emitter.eventNames()) emitter.emit(name);
      return restored;
    }
    return undefined;
  }

  let client: Promise<pg.Client | undefined> = connect();
  await client;

  const listen: Events['listen'] = (topic, id, onChange) => {
    emitter.on(`${topic}:${id}`, onChange);
    return () => emitter.off(`${topic}:${id}`, onChange);
  };

  return {
    async publish(tx, topic, id) {
      await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${`${topic}:${id}`})`;
    },
    listen,
    watch: (topic, id, read, isFinal) =>
      watchChanges(
        (onChange) => listen(topic, id, onChange),
        read,
        isFinal,
        () => emitter.listenerCount(`${topic}:${id}`),
      ),
    async close() {
      isClosed = true;
      await (await client)?.end();
    },
  };
}
