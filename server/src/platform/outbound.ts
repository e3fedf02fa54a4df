import { EventEmitter, once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Agent, errors, type Dispatcher } from 'undici';
import { addressRule, type AddressPolicy } from './outbound-address.ts';
import { guardedConnector } from './outbound-connector.ts';
import { OutboundError } from './outbound-error.ts';

export type OutboundOptions = AddressPolicy;

export interface OutboundRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export interface OutboundLimits {
  /** For the whole exchange, so that a trickle cannot outlast it. */
  timeoutMs: number;
  maxBytes: number;
}

export interface OutboundResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

export interface Outbound {
  /** Follows no redirect. Any status is a response; all else is an `OutboundError`. */
  send(request: OutboundRequest, limits: OutboundLimits): Promise<OutboundResponse>;
  /** The origin of a loopback server in this process, started on first use. It may be called whatever the address rule says. */
  host(listener: RequestListener): Promise<string>;
  close(): Promise<void>;
}

const UTF8 = new TextDecoder();

function explain(error: unknown, { maxBytes }: OutboundLimits): OutboundError {
  if (error instanceof OutboundError) return error;
  if (error instanceof errors.ResponseExceededMaxSizeError) {
    return new OutboundError('REPLY_TOO_LARGE', `The reply is larger than ${maxBytes} bytes.`);
  }
  const cause = error instanceof Error ? error.message : String(error);
  return error instanceof errors.InvalidArgumentError || error instanceof errors.NotSupportedError
    ? new OutboundError('UNSENDABLE', `The request cannot be sent: ${cause}`)
    : new OutboundError('CONNECTION_DROPPED', `The connection was lost before the reply ended: ${cause}`);
}

async function exchange(
  dispatcher: Dispatcher,
  { url, method, headers, body }: OutboundRequest,
  limits: OutboundLimits,
): Promise<OutboundResponse> {
  // undici takes an emitter as a signal, at a fraction of an AbortController's cost.
  const signal = new EventEmitter();
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    signal.emit('abort');
  }, limits.timeoutMs);
  try {
    const path = url.pathname + url.search;
    const response = await dispatcher.request({ origin: url.origin, path, method, headers, body, signal });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limits.maxBytes) throw new errors.ResponseExceededMaxSizeError();
      chunks.push(chunk);
    }
    const text = UTF8.decode(Buffer.concat(chunks));
    return { status: response.statusCode, headers: response.headers, text };
  } catch (error) {
    if (!late || error instanceof OutboundError) throw explain(error, limits);
    throw new OutboundError('TIMEOUT', `No complete reply within ${limits.timeoutMs / 1000} s.`);
  } finally {
    clearTimeout(timer);
  }
}

export function createOutbound(options: OutboundOptions): Outbound {
  const ownTimeouts = { headersTimeout: 0, bodyTimeout: 0 };
  const guarded = new Agent({ ...ownTimeouts, connect: guardedConnector(addressRule(options)) });
  const internal = new Agent(ownTimeouts);
  const hosted = new Map<RequestListener, Promise<string>>();
  const servers = new Map<string, Server>();

  async function listen(listener: RequestListener): Promise<string> {
    const server = createServer(listener).listen(0, '127.0.0.1').unref();
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    servers.set(origin, server);
    return origin;
  }

  return {
    send: (request, limits) =>
      exchange(servers.has(request.url.origin) ? internal : guarded, request, limits),
    host(listener) {
      const origin = hosted.get(listener) ?? listen(listener);
      hosted.set(listener, origin);
      return origin;
    },
    async close() {
      await Promise.all([guarded.destroy(), internal.destroy()]);
      for (const server of servers.values()) server.close();
    },
  };
}
