import type { Transaction } from './database.ts';

/** An event says only that the thing with this id changed. Listeners read the rest from its row. */
export type Topic = 'run' | 'run-cancelled' | 'generation' | 'proof' | 'access';

export interface Events {
  /** Delivered to every process if and when the transaction commits. */
  publish(tx: Transaction, topic: Topic, id: string): Promise<void>;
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
