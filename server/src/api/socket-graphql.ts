import type { IncomingHttpHeaders, Server } from 'node:http';
import { getOperationAST, GraphQLError, parse, specifiedRules, validate } from 'graphql';
import { CloseCode } from 'graphql-ws';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer, type WebSocket } from 'ws';
import { contextFor, type Caller } from '../modules/access/caller.ts';
import type { Platform } from '../platform/context.ts';
import { formatError } from './errors.ts';
import type { Endpoint } from './http-graphql.ts';
import { checkCost, limitRules, LIMITS } from './limits.ts';
import { foreignReason } from './origin.ts';

// Expiry sends no event, so an open socket is also checked by the clock.
const RECHECK_MS = 60_000;

function accessOf({ principal }: Caller): string {
  return JSON.stringify(principal && [principal.organizationId, [...principal.scopes]]);
}

/** Serves graphql-ws at `/graphql`. Returns the way to stop. */
export function socketGraphql(
  server: Server,
  platform: Platform,
  { schema, identify, metrics }: Endpoint,
): () => Promise<void> {
  const { log, config, events } = platform;
  const sockets = new WebSocketServer({
    noServer: true,
    path: '/graphql',
    maxPayload: LIMITS.smallBodyBytes,
  });
  const rules = [...specifiedRules, ...limitRules()];

  sockets.on('connection', (client) => {
    metrics.sockets.inc();
    client.once('close', () => metrics.sockets.dec());
  });

  server.on('upgrade', (request, socket, head) => {
    if (foreignReason(request.headers, config)) {
      socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    } else {
      sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request));
    }
  });

  /** Closes the socket once its key is revoked, its session ends, or its member is removed or given another role. */
  function closeOnLostAccess(socket: WebSocket, headers: IncomingHttpHeaders, caller: Caller): void {
    if (!caller.principal || socket.readyState !== socket.OPEN) return;
    const recheck = (): void => {
      identify(headers).then(
        (now) => accessOf(now) === accessOf(caller) || socket.close(CloseCode.Forbidden, 'Access changed'),
        () => socket.close(1013, 'Try again later'),
      );
    };
    const stopListening = events.listen('access', caller.principal.actor.userId, recheck);
    const timer = setInterval(recheck, RECHECK_MS);
    socket.once('close', () => {
      stopListening();
      clearInterval(timer);
    });
    // Access may have changed between the first look and the start of listening.
    recheck();
  }

  const graphql = useServer<{ authorization?: unknown; Authorization?: unknown }, { caller: Caller }>(
    {
      isProd: true,
      async onConnect({ connectionParams, extra }) {
        const given = connectionParams?.authorization ?? connectionParams?.Authorization;
        const headers = {
          ...extra.request.headers,
          ...(typeof given === 'string' && { authorization: given }),
        };
        extra.caller = await identify(headers);
        closeOnLostAccess(extra.socket, headers, extra.caller);
      },
      onSubscribe({ extra, subscriptions }, _id, { query, operationName, variables }) {
        if (Object.keys(subscriptions).length > LIMITS.operationsPerSocket) {
          return [new GraphQLError(`A connection carries ${LIMITS.operationsPerSocket} operations at most.`)];
        }
        try {
          const document = parse(query, { maxTokens: LIMITS.tokens });
          const errors = validate(schema, document, rules);
          if (errors.length > 0) return errors;
          const args = { schema, document, operationName, variableValues: variables };
          if (getOperationAST(document, operationName)) checkCost(args);
          return { ...args, contextValue: contextFor(platform, extra.caller ?? {}) };
        } catch (error) {
          if (error instanceof GraphQLError) return [error];
          throw error;
        }
      },
      onNext: (_ctx, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors?.map((error) => formatError(error, log)),
      }),
      onError: (_ctx, _id, _payload, errors) => errors.map((error) => formatError(error, log)),
    },
    sockets,
  );

  return async () => {
    const disposed = graphql.dispose();
    for (const client of sockets.clients) client.terminate();
    await disposed;
  };
}
