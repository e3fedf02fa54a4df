import { InvalidArgumentError, type Command } from 'commander';

export interface ServeOptions {
  port?: number;
  host?: string;
  dataDir?: string;
  worker: boolean;
}

/** The long-running processes, which `main` wires. */
export interface Processes {
  serve: (options: ServeOptions) => Promise<void>;
  work: (options: Omit<ServeOptions, 'worker'>) => Promise<void>;
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) {
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  }
  return Number(text);
}

export const DATA_DIR = ['--data-dir <dir>', 'where the private database and the keys are kept'] as const;

export function registerServe(program: Command, { serve, work }: Processes): void {
  program
    .command('serve')
    .description('start the API, a worker and the workbench')
    .option('--port <number>', 'the port to listen on; 0 picks a free one (default: 4000)', port)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option(...DATA_DIR)
    .option('--no-worker', 'leave jobs to separate workers')
    .action(serve);
  program
    .command('worker')
    .description('start a worker alone')
    .option('--port <number>', 'serve health checks and metrics on this port', port)
    .option('--host <address>', 'the address for --port (default: 127.0.0.1)')
    .option(...DATA_DIR)
    .action(work);
}
