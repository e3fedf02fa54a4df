import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const withDatabase = {
  globalSetup: ['tests/testkit/global-setup.ts'],
  setupFiles: ['tests/testkit/file-setup.ts'],
};

/** Walks through the whole product, and tests that start many processes. `npm run test:long` runs them. */
const LONG = [
  'tests/e2e/{access/administration,library/library,operations/integrations}.test.ts',
  'tests/e2e/{evaluations/gate,findings/triage,remediation/*,trials/fix}.test.ts',
  'tests/e2e/workbench/{applications,editing,pages,runs,start,stopped-runs,targets}.test.ts',
  'tests/integration/cli/{no-store,pull-requests,scan,unasked}.test.ts',
  'tests/integration/credentials/every-field.test.ts',
  'tests/integration/faults/*.test.ts',
  'tests/integration/network/databases.test.ts',
  'tests/integration/planting/crashes.test.ts',
  'tests/integration/platform/{no-egress,serve}.test.ts',
  'tests/integration/remediation/{cheats,example,release,walk}.test.ts',
  'tests/integration/targets/{examples,programs}.test.ts',
];

export default defineConfig({
  // Node gives the libraries graphql's CommonJS build. Vite would give our code a second copy, whose classes differ.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // One more than there are cores, since tests often wait. More than four would run out of the cluster's connections.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    // Loading the server takes longer than most files' tests. It keeps no global state, so a worker loads it once.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    globalSetup: ['tests/testkit/build.ts'],
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'dom', include: ['tests/dom/**/*.test.{ts,tsx}'], environment: 'jsdom', isolate: true },
      },
      // One project, since a worker is replaced when it moves to another.
      {
        extends: true,
        test: {
          name: 'system',
          include: ['tests/{integration,e2e}/**/*.test.ts'],
          exclude: LONG,
          ...withDatabase,
        },
      },
      { extends: true, test: { name: 'long', include: LONG, ...withDatabase } },
    ],
  },
});
