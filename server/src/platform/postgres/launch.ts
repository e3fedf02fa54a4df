import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { chownSync, closeSync, openSync } from 'node:fs';

function idOf(flag: '-u' | '-g', name: string): number {
  return Number.parseInt(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout);
}

/** PostgreSQL refuses to run as root, so root lends the cluster to an unprivileged account. */
function unprivilegedAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const account = ['postgres', 'nobody']
    .map((name) => ({ uid: idOf('-u', name), gid: idOf('-g', name) }))
    .find(({ uid }) => uid > 0);
  if (!account) throw new Error('PostgreSQL does not run as root. Start Redoubt as another user.');
  return account;
}

export function lendFolder(folder: string): void {
  const account = unprivilegedAccount();
  if (account) chownSync(folder, account.uid, account.gid);
}

/**
 * Starts a PostgreSQL program on a cluster's folder, in its own process group, so that Ctrl-C lets Redoubt drain first.
 * The unprivileged account gets that one folder as an open descriptor, and no access to the folders above it.
 */
export function launch(program: string, folder: string, args: string[], logFile: string): ChildProcess {
  const account = unprivilegedAccount();
  const log = openSync(logFile, 'a', 0o600);
  const descriptor = openSync(folder, 'r');
  const path = account && process.platform === 'linux' ? '/proc/self/fd/3' : folder;
  try {
    return spawn(program, ['-D', path, ...args], {
      ...account,
      cwd: '/',
      detached: true,
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      stdio: ['ignore', log, log, descriptor],
    });
  } finally {
    closeSync(log);
    closeSync(descriptor);
  }
}
