import type { Logger } from 'pino';
import { loadConfig, type Config } from '../platform/config.ts';
import { misspellings } from '../platform/environment.ts';
import { createLog } from '../platform/log.ts';

/** This process's settings, and its log. */
export function configure(flags: Parameters<typeof loadConfig>[1]): { config: Config; log: Logger } {
  const config = loadConfig(process.env, flags);
  const log = createLog(config.logLevel);
  for (const warning of misspellings(process.env)) log.warn(warning);
  return { config, log };
}
