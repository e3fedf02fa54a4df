import type { IncomingHttpHeaders } from 'node:http';
import type { Role, User } from '../../generated/prisma/client.ts';
import type { Context, Platform } from '../../platform/context.ts';
import { RedoubtError } from '../../platform/errors.ts';
import type { Principal } from '../../platform/principal.ts';

/** Who sent a request. A stranger has none of these, and someone who belongs to no organization has no principal. */
export interface Caller {
  user?: Pick<User, 'id' | 'name' | 'email'>;
  /** Absent when the caller used an API key. */
  sessionId?: string;
  role?: Role;
  principal?: Principal;
  /** Why the credential that came with the request was not accepted. */
  refusal?: string;
}

export type Identify = (headers: IncomingHttpHeaders) => Promise<Caller>;

/** What signing in and out need of an HTTP request. A WebSocket has none. */
export interface Exchange {
  address: string;
  headers: IncomingHttpHeaders;
  setCookies(cookies: string[]): void;
}

export interface CallerContext extends Context {
  caller: Caller;
  exchange?: Exchange;
}

export function unauthenticated({ refusal }: Caller): RedoubtError {
  return new RedoubtError(
    'UNAUTHENTICATED',
    refusal ?? 'Sign in, or send an API key as `Authorization: Bearer KEY`.',
  );
}

export function contextFor(platform: Platform, caller: Caller, exchange?: Exchange): CallerContext {
  const context = { ...platform, caller, exchange };
  // On the prototype, because Apollo copies a context's own properties, which would throw for a stranger.
  return Object.setPrototypeOf(context, {
    get principal(): Principal {
      if (!caller.principal) throw unauthenticated(caller);
      return caller.principal;
    },
  }) as CallerContext;
}
