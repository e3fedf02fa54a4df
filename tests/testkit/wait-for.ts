import { vi } from 'vitest';

/** Polls until `check` gives something truthy without throwing, and returns it. */
export function waitFor<T>(check: () => T | Promise<T>, { timeout = 45_000, interval = 25 } = {}) {
  return vi.waitFor(
    async () => {
      const value = await check();
      if (!value) throw new Error(`Still waiting for: ${check.toString()}`);
      return value;
    },
    { timeout, interval },
  );
}
