import type { IncomingHttpHeaders } from 'node:http';
import type { Config } from '../platform/config.ts';
import { isLoopback } from '../platform/environment.ts';

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Why a request may not be served, if it may not: a page of another site could have made the browser send it. */
export function foreignReason(
  { host = '', origin }: IncomingHttpHeaders,
  config: Config,
): string | undefined {
  // A server on loopback that answered to any name could be reached by a site that points its own name at 127.0.0.1.
  const hostname = parseUrl(`http://${host}`)?.hostname ?? '';
  if (isLoopback(config.host) && !isLoopback(hostname) && hostname !== new URL(config.publicUrl).hostname) {
    return 'This server does not answer to that host name. To use it, set REDOUBT_PUBLIC_URL.';
  }
  if (origin !== undefined && origin !== config.publicUrl && parseUrl(origin)?.host !== host) {
    return 'Requests from other sites are refused.';
  }
  return undefined;
}
