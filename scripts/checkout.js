// Brings a checkout up to date. It runs before anything is installed, so it uses Node alone, and writes to standard error only.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const QUIET = { TURBO_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', CHECKPOINT_DISABLE: '1' };

// The code that `redoubt` gives for any failure, since 1 means that an attack succeeded.
export function fail(message) {
  console.error(message);
  process.exit(3);
}

function lockedPackages(file) {
  const path = join(ROOT, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

export function install() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Redoubt needs Node 20.19 or later, and this is ${process.version}.`);

  const installed = lockedPackages('node_modules/.package-lock.json');
  const isCurrent = Object.entries(lockedPackages('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (isCurrent) return;
  console.error('Installing dependencies…');
  // No dependency needs its install script, and Prisma's would download an engine that Redoubt does not use.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'];
  if (spawnSync('npm', args, { cwd: ROOT, stdio: ['ignore', 2, 2] }).status !== 0) fail('`npm ci` failed.');
}

/** Runs those of turbo's tasks whose inputs changed. */
export function build(tasks) {
  if (tasks.includes('build:server') && !existsSync(join(ROOT, 'server/dist'))) console.error('Building…');
  const args = ['run', ...tasks, '--output-logs=errors-only', '--cache-dir=.turbo/cache'];
  const { status, stdout, stderr } = spawnSync(join(ROOT, 'node_modules/.bin/turbo'), args, {
    cwd: ROOT,
    env: { ...process.env, ...QUIET },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) fail(`${stdout}${stderr}\nThe build failed.`);
}
