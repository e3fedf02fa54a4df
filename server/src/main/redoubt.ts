import { runProgram } from '../cli/program.ts';

const pending = (): Promise<never> => Promise.reject(new Error('The server is not part of this build.'));

await runProgram(process.argv.slice(2), {
  serve: pending,
  work: pending,
  migrate: pending,
  connect: pending,
});
