import type { ApolloServerPlugin, GraphQLRequestListener } from '@apollo/server';
import { Kind, OperationTypeNode } from 'graphql';
import type { Logger } from 'pino';
import type { CallerContext } from '../modules/access/caller.ts';
import type { Metrics } from '../platform/metrics.ts';
import { checkCost } from './limits.ts';

/** Refuses an operation that costs too much, and logs and counts the rest. `logs` gets the request's log for each error. */
export function operationPlugin(
  metrics: Metrics,
  logs: WeakMap<object, Logger>,
): ApolloServerPlugin<CallerContext> {
  const listener: GraphQLRequestListener<CallerContext> = {
    didResolveOperation({ schema, document, operation, operationName, request }) {
      if (operation) checkCost({ schema, document, operationName, variableValues: request.variables });
      return Promise.resolve();
    },
    didEncounterErrors({ errors, contextValue }) {
      for (const error of errors) logs.set(error, contextValue.log);
      return Promise.resolve();
    },
    willSendResponse({ operation, response: { body }, contextValue: { log, caller } }) {
      const [error] = (body.kind === 'single' && body.singleResult.errors) || [];
      const code = (error?.extensions?.code as string | undefined) ?? 'OK';
      const type = operation?.operation ?? 'invalid';
      metrics.operations.inc({ type, code });
      // The schema's own names, and nothing that the caller wrote.
      const fields = operation?.selectionSet.selections.flatMap((each) =>
        each.kind === Kind.FIELD ? [each.name.value] : [],
      );
      const who = { userId: caller.user?.id, organizationId: caller.principal?.organizationId };
      const level = type === OperationTypeNode.MUTATION ? 'info' : 'debug';
      log[level]({ type, fields, code, ...who }, 'Operation served.');
      return Promise.resolve();
    },
  };
  return { requestDidStart: () => Promise.resolve(listener) };
}
