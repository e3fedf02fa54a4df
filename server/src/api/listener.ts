import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type Express } from 'express';
import { localUrl, type Config } from '../platform/config.ts';
import type { Platform } from '../platform/context.ts';
import type { Metrics } from '../platform/metrics.ts';
import { healthRoutes } from './health.ts';
import { metricsRoutes } from './metrics.ts';
import { refuseForeign, reportFailure, requestLog, securityHeaders } from './middleware.ts';

export interface Listener {
  /** Where this machine reaches it. */
  url: string;
  close: () => Promise<void>;
}

const CLOSE_GRACE_MS = 3000;

/** What every process that listens has: the guards, the health checks and the metrics. */
export function baseApp(platform: Platform, metrics: Metrics): Express {
  return express()
    .set('trust proxy', platform.config.trustedProxies)
    .set('etag', false)
    .use(requestLog(platform, metrics), securityHeaders(platform), refuseForeign(platform))
    .use(healthRoutes(platform), metricsRoutes(platform.config, metrics.registry));
}

export function serverOf(app: Express): Server {
  // Longer than clients keep an idle connection, so that they never send on one that is being closed.
  return createServer({ keepAliveTimeout: 65_000 }, app.use(reportFailure));
}

export async function listen(server: Server, { host, port }: Config): Promise<Listener> {
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const reason = cause.code === 'EADDRINUSE' ? 'the port is in use' : cause.message;
    throw new Error(`Cannot listen on ${host}:${port}: ${reason}. Choose another with --port.`, { cause });
  });
  return {
    url: localUrl(host, (server.address() as AddressInfo).port),
    async close() {
      const timer = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await once(server.close(), 'close');
      clearTimeout(timer);
    },
  };
}
