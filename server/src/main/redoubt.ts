import { setFlagsFromString } from 'node:v8';
import { runProgram } from '../cli/program.ts';
import { FAILED } from '../cli/terminal.ts';

process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, or the terminal may be gone. Neither changes the outcome.
  if ((error.code === 'EPIPE' || error.code === 'EIO') && process.stdout.destroyed) return;
  console.error(error.stack ?? error);
  process.exit(FAILED);
});

// On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=40');

/** Optimising Prisma's WebAssembly takes 50 MB and a second of CPU time, which only a long-running API earns back. */
function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}

// The server loads only for the commands that need it, so that the others start fast.
await runProgram(process.argv.slice(2), {
  serve: async (options) => (await import('./processes.ts')).serve(options),
  async work(options) {
    leaveWasmUnoptimised();
    return (await import('./processes.ts')).work(options);
  },
  maintenance: async () => (await import('./maintenance.ts')).maintenance,
  async connect(options) {
    leaveWasmUnoptimised();
    return (await import('./connect.ts')).connect(options);
  },
});
