import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

const cleanups: (() => unknown)[] = [];

/** Runs after the test file, last in, first out. It can be called from a hook, a test or the top of the file. */
export function afterFile(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** An empty folder, removed after the run. */
export function tempDir() {
  return mkdtempSync(join(inject('scratch'), 't-'));
}
