import type { IncomingHttpHeaders } from 'node:http';
import type { Role, User } from '../../generated/prisma/client.ts';
import type { Context, Platform } from '../../platform/context.ts';
import { RedoubtError } from '../../platform/errors.ts';
import type { Principal } from '../../platform/principal.ts';
import type { Sessions } from './sessions.ts';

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
  sessions: Sessions;
  setCookies(cookies: string[]): void;
}

export interface CallerContext extends Context {
  caller: Caller;
  exchange?: Exchange;
}

function unauthenticated({ refusal }: Caller): RedoubtError {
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
      // Through `this`: signing in changes the caller in the middle of a request.
      const { caller: current } = this as unknown as CallerContext;
      if (!current.principal) throw unauthenticated(current);
      return current.principal;
    },
  }) as CallerContext;
}

export function requireExchange({ exchange }: CallerContext): Exchange {
  if (!exchange) throw new RedoubtError('VALIDATION_ERROR', 'This sets a cookie, so send it over HTTP.');
  return exchange;
}

/** For what concerns a person's own account, which no API key may touch. */
export function requireSession(ctx: CallerContext): { sessionId: string; userId: string } {
  const { userId } = ctx.principal.actor;
  const { sessionId } = ctx.caller;
  if (!sessionId)
    throw new RedoubtError('FORBIDDEN', 'This is for a signed-in person, and not for an API key.');
  return { sessionId, userId };
}
