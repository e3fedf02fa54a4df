import 'reflect-metadata';
import type { Logger } from 'pino';
import { startApi } from '../api/server.ts';
import type { Config } from '../platform/config.ts';
import type { Platform } from '../platform/context.ts';
import { createMetrics, type Metrics } from '../platform/metrics.ts';
import type { Module } from '../platform/module.ts';
import { startWorker } from '../platform/worker.ts';
import { jobsOf, MODULES } from './modules.ts';
import { openPlatform } from './open-platform.ts';

export interface Instance {
  /** Where this machine reaches the API. */
  url: string;
  platform: Platform;
  /** Starts the worker, if it is not running yet. */
  startWork: () => void;
  close: () => Promise<void>;
}

interface InstanceOptions {
  worker?: boolean;
  modules?: Module[];
  metrics?: Metrics;
}

/** The API, and a worker beside it unless told otherwise. */
export async function openInstance(
  config: Config,
  log: Logger,
  { worker = true, modules = MODULES, metrics = createMetrics() }: InstanceOptions = {},
): Promise<Instance> {
  const { platform, close } = await openPlatform(config, log);
  const api = await startApi(platform, modules, metrics).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  let drain: (() => Promise<void>) | undefined;
  function startWork(): void {
    drain ??= startWorker(platform, jobsOf(modules).map(metrics.measure));
  }
  if (worker) startWork();
  return {
    url: api.url,
    platform,
    startWork,
    async close() {
      await drain?.();
      await api.close();
      await close();
    },
  };
}
