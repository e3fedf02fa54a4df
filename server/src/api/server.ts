import { createIdentify } from '../modules/access/identify.ts';
import { createSessions } from '../modules/access/sessions.ts';
import { singleSignOnRoutes } from '../modules/access/sso/routes.ts';
import { localUrl } from '../platform/config.ts';
import type { Platform } from '../platform/context.ts';
import type { Metrics } from '../platform/metrics.ts';
import type { Module } from '../platform/module.ts';
import { httpGraphql } from './http-graphql.ts';
import { baseApp, listen, serverOf, type Listener } from './listener.ts';
import { buildSchema } from './schema.ts';
import { socketGraphql } from './socket-graphql.ts';
import { registerStoredMetrics } from './stored-metrics.ts';
import { workbenchRoutes } from './workbench.ts';

export async function startApi(platform: Platform, modules: Module[], metrics: Metrics): Promise<Listener> {
  const { config } = platform;
  const schema = buildSchema(modules);
  const sessions = createSessions(platform);
  const identify = createIdentify(platform, sessions);
  registerStoredMetrics(metrics.registry, platform);
  const app = baseApp(platform, metrics);
  app.all('/graphql', await httpGraphql(platform, { schema, identify, sessions, metrics }));
  if (config.oidc) app.use(singleSignOnRoutes(platform, config.oidc, sessions));
  for (const module of modules) if (module.routes) app.use(module.routes(platform));

  const server = serverOf(app.use(workbenchRoutes()));
  const closeSockets = socketGraphql(server, platform, { schema, identify, metrics });
  const { url, close } = await listen(server, config);
  // With port 0, the address for links is known only now.
  if (config.publicUrl === localUrl(config.host, 0)) config.publicUrl = url;
  return { url, close: async () => void (await Promise.all([close(), closeSockets()])) };
}
