import type { AnyVariables, Client, TypedDocumentNode } from 'urql';
import { failureOf } from '../../../ui/index.ts';

/** Throws on a refusal, so that no export is ever saved with a part missing. */
export async function ask<Data, Variables extends AnyVariables>(
  client: Client,
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const { data, error } = await client.query(query, variables);
  if (error) throw new Error(failureOf(error).message);
  return data as Data;
}

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export async function* pagesOf<Node>(
  read: (after: string | null) => Promise<Page<Node>>,
): AsyncGenerator<Node[]> {
  let page: Page<Node> | undefined;
  do {
    page = await read(page?.pageInfo.endCursor ?? null);
    yield page.nodes;
  } while (page.pageInfo.hasNextPage);
}
