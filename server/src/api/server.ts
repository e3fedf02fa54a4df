import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { createIdentify } from '../modules/access/identify.ts';
import { createSessions } from '../modules/access/sessions.ts';
import { localUrl, type Config } from '../platform/config.ts';
import type { Platform } from '../platform/context.ts';
import type { Module } from '../platform/module.ts';
import { healthRoutes } from './health.ts';
import { httpGraphql } from './http-graphql.ts';
import { refuseForeign, reportFailure, requestLog, securityHeaders } from './middleware.ts';
import { buildSchema } from './schema.ts';
import { socketGraphql } from './socket-graphql.ts';
import { workbenchRoutes } from './workbench.ts';

const CLOSE_GRACE_MS = 3000;

async function listen(server: Server, config: Config): Promise<string> {
  await once(server.listen(config.port, config.host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const reason = cause.code === 'EADDRINUSE' ? 'the port is in use' : cause.message;
    throw new Error(
      `Cannot listen on ${config.host}:${config.port}: ${reason}. Choose another with --port.`,
      { cause },
    );
  });
  const url = localUrl(config.host, (server.address() as AddressInfo).port);
  // With port 0, the address for links is known only now.
  if (config.publicUrl === localUrl(config.host, 0)) config.publicUrl = url;
  return url;
}

export async function startApi(
  platform: Platform,
  modules: Module[],
): Promise<{ url: string; close: () => Promise<void> }> {
  const schema = buildSchema(modules);
  const sessions = createSessions(platform);
  const identify = createIdentify(platform, sessions);
  const app = express().set('trust proxy', platform.config.trustedProxies).set('etag', false);
  app.use(requestLog(platform), securityHeaders(platform), refuseForeign(platform), healthRoutes(platform));
  app.all('/graphql', await httpGraphql(platform, schema, identify, sessions));
  for (const module of modules) if (module.routes) app.use(module.routes(platform));
  app.use(workbenchRoutes(), reportFailure);

  // Longer than clients keep an idle connection, so that they never send on one that is being closed.
  const server = createServer({ keepAliveTimeout: 65_000 }, app);
  const closeSockets = socketGraphql(server, platform, schema, identify);
  return {
    url: await listen(server, platform.config),
    async close() {
      const closed = once(server.close(), 'close');
      const timer = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await closeSockets();
      await closed;
      clearTimeout(timer);
    },
  };
}
