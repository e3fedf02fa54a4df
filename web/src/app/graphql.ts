import { initGraphQLTada } from 'gql.tada';
import type { introspection } from '../generated/graphql-env.d.ts';

export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Usd: string; DateTimeISO: string; JSON: unknown };
}>();

export type { ResultOf, VariablesOf } from 'gql.tada';
