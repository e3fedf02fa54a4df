import type { initGraphQLTada, TadaDocumentNode } from 'gql.tada';
import type { introspection } from '../../../web/src/generated/graphql-env.d.ts';

export type { ResultOf } from 'gql.tada';
export type Operation<Data, Variables> = TadaDocumentNode<Data, Variables>;

type Setup = {
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Usd: string; DateTimeISO: string; JSON: unknown };
};

/** Gives an operation the types of the schema. At run time it is only its text, so no library is loaded. */
export const graphql = ((text: string, fragments: string[] = []) =>
  [text, ...fragments].join('\n')) as unknown as ReturnType<typeof initGraphQLTada<Setup>>;

/** The input type or enum of this name. */
export type Input<Name extends Parameters<typeof graphql.scalar>[0]> = ReturnType<
  typeof graphql.scalar<Name>
>;

type Constant<Word extends string> = Word extends `${infer Head}-${infer Tail}`
  ? `${Uppercase<Head>}_${Constant<Tail>}`
  : Uppercase<Word>;

/** A file's word as the API's enum spells it: `openai-compatible` is `OPENAI_COMPATIBLE`. */
export function constantOf<Word extends string>(word: Word): Constant<Word> {
  return word.toUpperCase().replaceAll('-', '_') as Constant<Word>;
}
