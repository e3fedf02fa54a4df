import { ApolloServer } from '@apollo/server';
import * as disabled from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type RequestHandler, type Response } from 'express';
import type { GraphQLSchema } from 'graphql';
import type { Logger } from 'pino';
import { contextFor, type CallerContext, type Identify } from '../modules/access/caller.ts';
import type { Sessions } from '../modules/access/sessions.ts';
import type { Platform } from '../platform/context.ts';
import type { Metrics } from '../platform/metrics.ts';
import { formatError } from './errors.ts';
import { limitRules, LIMITS } from './limits.ts';
import { operationPlugin } from './operation-plugin.ts';

export type RequestLocals = Response<unknown, { log: Logger; context: CallerContext }>['locals'];

/** What HTTP and WebSocket share. */
export interface Endpoint {
  schema: GraphQLSchema;
  identify: Identify;
  metrics: Metrics;
}

export async function httpGraphql(
  platform: Platform,
  { schema, identify, sessions, metrics }: Endpoint & { sessions: Sessions },
): Promise<RequestHandler[]> {
  const logs = new WeakMap<object, Logger>();
  const apollo = new ApolloServer<CallerContext>({
    schema,
    logger: platform.log,
    introspection: true,
    csrfPrevention: true,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: LIMITS.tokens },
    validationRules: limitRules(),
    formatError: (_, error) => formatError(error, logs.get(error as object) ?? platform.log),
    plugins: [
      operationPlugin(metrics, logs),
      // Switched off by name, so that an APOLLO_KEY in the environment sends nothing anywhere.
      disabled.ApolloServerPluginLandingPageDisabled(),
      disabled.ApolloServerPluginUsageReportingDisabled(),
      disabled.ApolloServerPluginSchemaReportingDisabled(),
      disabled.ApolloServerPluginInlineTraceDisabled(),
      disabled.ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();

  const readLarge = express.json({ limit: LIMITS.bodyBytes });
  const readSmall = express.json({ limit: LIMITS.smallBodyBytes });

  const identifyAndRead: RequestHandler = async (request, response, next) => {
    const locals = response.locals as RequestLocals;
    const caller = await identify(request.headers);
    locals.context = contextFor({ ...platform, log: locals.log }, caller, {
      address: request.ip ?? '',
      headers: request.headers,
      sessions,
      setCookies: (cookies) => response.append('set-cookie', cookies),
    });
    response.set('cache-control', 'no-store');
    request.body = {};
    (caller.principal ? readLarge : readSmall)(request, response, next);
  };

  return [
    identifyAndRead,
    expressMiddleware(apollo, {
      context: ({ res }) => Promise.resolve((res.locals as RequestLocals).context),
    }),
  ];
}
