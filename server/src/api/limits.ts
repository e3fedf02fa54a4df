import { ApolloArmor } from '@escape.tech/graphql-armor';
import {
  getNullableType,
  GraphQLError,
  isListType,
  type ExecutionArgs,
  type ValidationContext,
  type ValidationRule,
} from 'graphql';
import { getComplexity, type ComplexityEstimator } from 'graphql-query-complexity';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../platform/pagination.ts';

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  bodyBytes: 32 * MEGABYTE,
  /** For a caller who is not signed in, and for a WebSocket message. */
  smallBodyBytes: MEGABYTE,
  tokens: 2000,
  depth: 15,
  aliases: 50,
  cost: 2_000_000,
  operationsPerSocket: 500,
};

const ASSUMED_LIST_LENGTH = 10;

const reported = {
  propagateOnRejection: false,
  onReject: [
    (context: ValidationContext | null, { message }: GraphQLError): void =>
      context?.reportError(new GraphQLError(message.replace('Syntax Error: ', ''))),
  ],
};

/** The same rules guard HTTP and WebSocket. */
export function limitRules(): ValidationRule[] {
  return new ApolloArmor({
    maxDepth: { ...reported, n: LIMITS.depth, flattenFragments: true },
    maxAliases: { ...reported, n: LIMITS.aliases, allowList: [] },
    maxDirectives: { ...reported, n: 100 },
    // Armor sees a page's size only where it is a literal, so `costOf` does this.
    costLimit: { enabled: false },
  }).protect().validationRules;
}

const valuesOf: ComplexityEstimator = ({ field, args, childComplexity }) => {
  if (field.args.some(({ name }) => name === 'first')) {
    const size = (args.first as number | null | undefined) ?? DEFAULT_PAGE_SIZE;
    return 1 + Math.min(Math.max(size, 1), MAX_PAGE_SIZE) * childComplexity;
  }
  const isUnpagedList = isListType(getNullableType(field.type)) && !['nodes', 'edges'].includes(field.name);
  return 1 + (isUnpagedList ? ASSUMED_LIST_LENGTH : 1) * childComplexity;
};

/** How many values the reply could hold, if every page were full. */
export function costOf({ schema, document, variableValues, operationName }: ExecutionArgs): number {
  return getComplexity({
    schema,
    query: document,
    variables: { ...variableValues },
    operationName: operationName ?? undefined,
    estimators: [valuesOf],
  });
}

/** Apart from the validation rules, because it depends on the variables. The operation must exist. */
export function checkCost(args: ExecutionArgs): void {
  const cost = costOf(args);
  if (cost > LIMITS.cost) {
    throw new GraphQLError(`Cost limit of ${LIMITS.cost} exceeded, found ${cost}. Ask for smaller pages.`, {
      extensions: { http: { status: 400 } },
    });
  }
}
