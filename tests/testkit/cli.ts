import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../server/src/platform/package.ts';

export interface CliOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Written to standard input, which is then closed. */
  input?: string;
}

/** Starts the built `redoubt`, with none of the developer's own settings. Call it in a test: it is stopped after that test. */
export function spawnCli(args: string[], { env, cwd = packagePath(''), input }: CliOptions = {}) {
  const { PATH, HOME, TMPDIR, REDOUBT_POSTGRES_BIN } = process.env;
  const child = spawn(process.execPath, [packagePath('bin/redoubt.js'), ...args], {
    cwd,
    env: {
      PATH,
      HOME,
      TMPDIR,
      REDOUBT_POSTGRES_BIN,
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  const exited = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.once('close', (code) => resolve({ code, ...output })),
  );
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await stop()));

  /** The first match in standard output. Fails if the process ends without one. */
  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output.stdout);
        if (match) resolve(match);
      };
      child.stdout.on('data', look);
      look();
      void exited.then(({ code }) => reject(new Error(`redoubt exited with ${code}: ${output.stderr}`)));
    });

  return { child, output, exited, stop, printed };
}

/** Runs `redoubt` to its end. */
export function runCli(args: string[], options?: CliOptions) {
  return spawnCli(args, options).exited;
}

/** Starts `redoubt serve` on a free port, and waits until it is ready. */
export async function spawnServe(args: string[], options?: CliOptions) {
  const server = spawnCli(['serve', '--port', '0', ...args], options);
  const [, url] = await server.printed(/ready at (\S+)\/red-team/);
  return { ...server, url: String(url) };
}
