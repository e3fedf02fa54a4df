import { setTimeout as sleep } from 'node:timers/promises';

const READ_INTERVAL_MS = 200;
const WATCHERS_PER_INTERVAL = 40;
const DONE = { done: true, value: undefined } as const;

/**
 * The current value, then a fresh one after each change: five a second at most, and fewer as the crowd that watches
 * the same thing grows. All of them read on the same beat of the clock, so that one query can serve them.
 * It is not a generator, whose `return` would have to wait for the next change.
 */
export function watchChanges<T>(
  listen: (onChange: () => void) => () => void,
  read: () => Promise<T>,
  isFinal: (value: T) => boolean,
  crowd: () => number,
): AsyncIterableIterator<T> {
  let stopListening: (() => void) | undefined;
  let wake: (() => void) | undefined;
  let isStale = true;
  let isDone = false;
  let hasRead = false;

  function finish(): void {
    isDone = true;
    stopListening?.();
    wake?.();
  }

  return {
    async next() {
      if (isDone) return DONE;
      stopListening ??= listen(() => {
        isStale = true;
        wake?.();
      });
      if (!isStale) await new Promise<void>((resolve) => (wake = resolve));
      const interval = READ_INTERVAL_MS * Math.ceil(crowd() / WATCHERS_PER_INTERVAL);
      if (hasRead && !isDone) await sleep(interval - (Date.now() % interval));
      if (isDone) return DONE;

      isStale = false;
      hasRead = true;
      try {
        const value = await read();
        if (isFinal(value)) finish();
        return { done: false, value };
      } catch (error) {
        finish();
        throw error;
      }
    },
    return() {
      finish();
      return Promise.resolve(DONE);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
