import { defineConfig } from 'vitest/config';

const withDatabase = {
  globalSetup: ['tests/testkit/global-setup.ts'],
  setupFiles: ['tests/testkit/file-setup.ts'],
};

export default defineConfig({
  // Node gives the libraries graphql's CommonJS build. Vite would give our code a second copy, whose classes differ.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    testTimeout: 90_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'dom', include: ['tests/dom/**/*.test.{ts,tsx}'], environment: 'jsdom' },
      },
      {
        extends: true,
        test: { name: 'integration', include: ['tests/integration/**/*.test.ts'], ...withDatabase },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['tests/e2e/**/*.test.ts'],
          ...withDatabase,
          globalSetup: [...withDatabase.globalSetup, 'tests/testkit/build-workbench.ts'],
        },
      },
    ],
  },
});
