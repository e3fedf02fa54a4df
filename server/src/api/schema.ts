import { lexicographicSortSchema, printSchema, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, type NonEmptyArray } from 'type-graphql';
import type { Module } from '../platform/module.ts';
import { guardInput } from './guard-input.ts';
import { maskOutput } from './mask-output.ts';

const ROOT_DESCRIPTIONS = {
  Query: 'What can be read.',
  Mutation: 'What can be changed. Each answers with what it made or changed.',
  Subscription: 'What can be followed live, over graphql-ws.',
};

export function buildSchema(modules: Module[]): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: modules.flatMap((module) => module.resolvers) as NonEmptyArray<new () => object>,
    // Its check is a whole introspection query, which slows every start. Apollo validates the schema anyway.
    skipCheck: true,
    // TypeGraphQL insists on one, though every subscription here brings its own iterator.
    pubSub: {
      publish: () => undefined,
      subscribe: () => {
        throw new Error('A subscription needs its own `subscribe`.');
      },
    },
  });
  for (const [name, description] of Object.entries(ROOT_DESCRIPTIONS)) {
    const type = schema.getType(name);
    if (type) type.description = description;
  }
  guardInput(schema);
  maskOutput(schema);
  return schema;
}

/** The text of `schema.graphql`. */
export function schemaText(schema: GraphQLSchema): string {
  return `${printSchema(lexicographicSortSchema(schema))}\n`;
}
