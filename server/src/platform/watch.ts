import { setTimeout as sleep } from 'node:timers/promises';

const READ_INTERVAL_MS = 200;
const DONE = { done: true, value: undefined } as const;

/**
 * The current value, then a fresh one after each change, five a second at most.
 * It is not a generator, whose `return` would have to wait for the next change.
 */
export function watchChanges<T>(
  listen: (onChange: () => void) => () => void,
  read: () => Promise<T>,
  isFinal: (value: T) => boolean,
): AsyncIterableIterator<T> {
  let stopListening: (() => void) | undefined;
  let wake: (() => void) | undefined;
  let isStale = true;
  let isDone = false;
  let lastRead = -Infinity;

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
      const pause = lastRead + READ_INTERVAL_MS - performance.now();
      if (pause > 0 && !isDone) await sleep(pause);
      if (isDone) return DONE;

      isStale = false;
      lastRead = performance.now();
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
