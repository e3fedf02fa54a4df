/* eslint-disable @typescript-eslint/no-explicit-any -- a reply has the shape of its query */
import { createClient as createSocket } from 'graphql-ws';
import WebSocket from 'ws';
import { afterFile } from './cleanup.ts';
import { waitFor } from './wait-for.ts';

/** A GraphQL error, with its extensions (`code`, `problems`…) beside the message. */
export interface Failure {
  code: string;
  message: string;
  [detail: string]: any;
}

function failureOf({ message, extensions }: any): Failure {
  return { message, ...extensions };
}

function subscribeAt(url: string, headers: Record<string, string>, query: string, variables?: object) {
  const { authorization, ...rest } = headers;
  const socket = createSocket({
    url: url.replace(/^http/, 'ws'),
    connectionParams: { authorization },
    retryAttempts: 0,
    webSocketImpl: class extends WebSocket {
      constructor(address: string, protocol: string) {
        super(address, protocol, { headers: rest });
      }
    },
  });
  const values: any[] = [];
  let taken = 0;
  let end: { failure?: Failure } | undefined;
  const stop = socket.subscribe(
    { query, variables: { ...variables } },
    {
      next({ data, errors }) {
        if (errors) end ??= { failure: failureOf(errors[0]) };
        else values.push(data);
      },
      error(cause: any) {
        const closed = { code: `CLOSED_${cause.code}`, message: cause.reason ?? cause.message };
        end ??= { failure: Array.isArray(cause) ? failureOf(cause[0]) : closed };
      },
      complete: () => void (end ??= {}),
    },
  );
  afterFile(stop);

  return {
    /** Every `data` so far. */
    values,
    stop,
    /** The next `data` not yet taken. */
    async next() {
      await waitFor(() => values.length > taken || end);
      if (values.length > taken) return values[taken++];
      throw new Error(`The subscription ended: ${JSON.stringify(end)}`);
    },
    /** Every `data`, once the server completes the subscription. */
    async all() {
      const { failure } = await waitFor(() => end);
      if (failure) throw Object.assign(new Error(), failure);
      return values;
    },
    /** The error that ends it. A closed socket has the code `CLOSED_4403` or the like. */
    async error() {
      const { failure } = await waitFor(() => end);
      if (!failure) throw new Error('The subscription completed without an error.');
      return failure;
    },
  };
}

/** A GraphQL client. Like a browser, it keeps the session cookie that it is given. */
export function createClient(origin: string, apiKey?: string) {
  const url = `${origin}/graphql`;
  const headers: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {};

  async function request(query: string, variables?: object): Promise<{ data?: any; errors?: any[] }> {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query, variables }),
    });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) headers.cookie = cookies.join('; ');
    return (await response.json()) as object;
  }

  return {
    apiKey,
    headers,
    request,
    /** The reply's `data`. Throws on any error. */
    async gql(query: string, variables?: object) {
      const { data, errors } = await request(query, variables);
      if (!errors) return data;
      const failure = failureOf(errors[0]);
      throw Object.assign(new Error(), failure, { message: `${failure.code}: ${failure.message}` });
    },
    /** The reply's first error. Throws if there is none. */
    async error(query: string, variables?: object) {
      const { data, errors } = await request(query, variables);
      if (!errors) throw new Error(`Expected an error, and got ${JSON.stringify(data)}`);
      return failureOf(errors[0]);
    },
    subscribe: (query: string, variables?: object) => subscribeAt(url, headers, query, variables),
  };
}

export type Client = ReturnType<typeof createClient>;
