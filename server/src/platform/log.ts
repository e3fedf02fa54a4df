import { pino, type DestinationStream, type Logger } from 'pino';

/** Only these parts of an error are kept: drivers attach rows, parameters and headers to theirs. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  // Prisma's validation message prints the query's arguments, and ends with the reason.
  const message =
    error.name === 'PrismaClientValidationError' ? error.message.split('\n').at(-1) : error.message;
  const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return { type: error.name, code: (error as { code?: unknown }).code, message, stack: frames?.join('\n') };
}

const terminal: DestinationStream = {
  write(line) {
    const { time, level, msg, ...fields } = JSON.parse(line) as { time: string; level: string; msg: string };
    const rest = Object.keys(fields).length > 0 ? ` ${JSON.stringify(fields)}` : '';
    process.stderr.write(`${time.slice(11, 19)} ${level.padEnd(5)} ${msg}${rest}\n`);
  },
};

/** Logs to standard error: JSON lines, or short text on a terminal. */
export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
      redact: ['authorization', 'cookie', 'password', 'apiKey', 'secrets'].flatMap((key) => [
        key,
        `*.${key}`,
      ]),
    },
    destination ?? (process.stderr.isTTY ? terminal : process.stderr),
  );
}
