import { execFileSync } from 'node:child_process';
import { packagePath } from '../../server/src/platform/package.ts';

/** Builds the SPA if it is stale. In a process of its own, since vitest's NODE_ENV would give a development build. */
export default function setup() {
  const script = "import { build } from './scripts/checkout.js'; build(['build:web']);";
  execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: packagePath(''),
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: 'inherit',
  });
}
