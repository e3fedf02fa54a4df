import { RedoubtError, type ErrorCode, type ErrorDetails } from '../platform/errors.ts';
import type { Connection } from './connection.ts';

export interface Client {
  /** The server's origin. */
  url: string;
  /** Gives the reply's data, or throws the server's error with its code. */
  request<Data>(query: string, variables?: object): Promise<Data>;
}

/** The server did not answer, or what answered was not its API. Asking again may help. */
export class Unreachable extends Error {}

interface Reply<Data> {
  data: Data;
  errors?: { message: string; extensions?: ErrorDetails & { code?: ErrorCode } }[];
}

export function createClient({ url, apiKey }: Connection): Client {
  return {
    url,
    async request<Data>(query: string, variables?: object): Promise<Data> {
      const { data, errors } = await fetch(`${url}/graphql`, {
        method: 'POST',
        headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
        body: JSON.stringify({ query, variables }),
      })
        .then((response) => response.json() as Promise<Reply<Data>>)
        .catch((cause: unknown) => {
          throw new Unreachable(`No Redoubt server answers at ${url}.`, { cause });
        });
      const [error] = errors ?? [];
      if (!error) return data;
      const { code = 'CONFLICT', ...details } = error.extensions ?? {};
      throw new RedoubtError(code, error.message, details);
    },
  };
}

export interface Nodes<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

export async function allPages<Node>(read: (after: string | null) => Promise<Nodes<Node>>): Promise<Node[]> {
  const all: Node[] = [];
  for (let after: string | null = null; ;) {
    const { nodes, pageInfo }: Nodes<Node> = await read(after);
    all.push(...nodes);
    if (!pageInfo.hasNextPage) return all;
    after = pageInfo.endCursor;
  }
}
