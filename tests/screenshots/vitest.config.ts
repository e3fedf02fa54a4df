import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  resolve: base.resolve,
  test: {
    include: ['tests/screenshots/take.ts'],
    testTimeout: 600_000,
    hookTimeout: 120_000,
    globalSetup: ['tests/testkit/global-setup.ts', 'tests/testkit/build.ts'],
    setupFiles: ['tests/testkit/file-setup.ts'],
  },
});
