import { ApolloArmor } from '@escape.tech/graphql-armor';
import type { GraphQLError, ValidationContext, ValidationRule } from 'graphql';

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  bodyBytes: 32 * MEGABYTE,
  /** For a caller who is not signed in, and for a WebSocket message. */
  smallBodyBytes: MEGABYTE,
  tokens: 5000,
  depth: 15,
  aliases: 50,
  cost: 2_000_000,
  operationsPerSocket: 500,
};

const reported = {
  propagateOnRejection: false,
  onReject: [(context: ValidationContext | null, error: GraphQLError): void => context?.reportError(error)],
};

/** The same rules guard HTTP and WebSocket. */
export function limitRules(): ValidationRule[] {
  return new ApolloArmor({
    maxDepth: { ...reported, n: LIMITS.depth, flattenFragments: true },
    maxAliases: { ...reported, n: LIMITS.aliases },
    maxDirectives: { ...reported, n: 100 },
    costLimit: { ...reported, maxCost: LIMITS.cost, flattenFragments: true },
  }).protect().validationRules;
}
