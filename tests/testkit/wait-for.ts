import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy without throwing, and returns it. The benchmarks use it too. */
export async function waitFor<T>(check: () => T | Promise<T>, { timeout = 45_000, interval = 25 } = {}) {
  const deadline = performance.now() + timeout;
  for (; ; await sleep(interval)) {
    const isLast = performance.now() >= deadline;
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      if (isLast) throw error;
    }
    if (isLast) throw new Error(`Still waiting for: ${check.toString()}`);
  }
}
