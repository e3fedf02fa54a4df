// Node takes about a millisecond to find and load each module, so the server is built into a few files.
import { defineConfig } from 'rolldown';
import { stableShapes } from './stable-shapes.js';

/** These read files beside their own code, or are seldom loaded, and so stay in node_modules. */
const EXTERNAL =
  /^(bullmq|ioredis|pg|pino|google-auth-library|protobufjs|socket\.io-client|@(prisma|aws-sdk|smithy|modelcontextprotocol)\/[^/]+)(\/|$)/;

export default defineConfig({
  cwd: import.meta.dirname,
  input: {
    index: 'src/index.ts',
    'main/redoubt': 'src/main/redoubt.ts',
    // For the checkout's scripts.
    'platform/package': 'src/platform/package.ts',
    'platform/backup/archive': 'src/platform/backup/archive.ts',
    'platform/postgres/programs': 'src/platform/postgres/programs.ts',
  },
  platform: 'node',
  plugins: [stableShapes],
  // TypeGraphQL imports the second only for a feature that is switched off.
  external: [EXTERNAL, 'class-validator'],
  // GraphQL types take their names from classes. Even the lightest minifying would undo the plugin's work.
  output: {
    dir: 'dist',
    cleanDir: true,
    keepNames: true,
    minify: false,
    chunkFileNames: 'parts/[name]-[hash].js',
  },
});
