import { invalid } from '../../platform/errors.ts';
import type { OutboundLimits, OutboundResponse } from '../../platform/outbound.ts';
import type { Fault } from '../../providers/fault.ts';
import { placeholdersIn, type Values } from '../fill.ts';
import type { Link } from '../kind.ts';
import { CookieJar } from './cookies.ts';
import type { LoginSettings } from './login-schema.ts';
import { Login } from './login.ts';
import { writeRequest, type RequestTemplate, type Written } from './request.ts';
import { signIn, type Pass } from './sign-in.ts';

/** A request that is signed in, and the way to tell its login what came of it. */
export interface Signed {
  request: Written;
  /** The values of the login and the conversation, for what is sent later on the same connection. */
  session: Values;
  /** Keeps the response's cookies. Gives a fault if the login is over. */
  hear(response: OutboundResponse): Fault | undefined;
  /** The same, for a refusal that has no status. Undefined where there is no login. */
  expire(quote: string): Fault | undefined;
}

/**
 * `apart` marks a request to another route than the conversation's. Its own headers win over the target's, and
 * another server gets only what the request itself names.
 */
type VisitRequest = RequestTemplate & { apart?: 'route' | 'server' };

/** What one conversation sends to an application. */
export interface Visit {
  /** Those of the conversation, if it is held by cookie. */
  cookies: CookieJar;
  /** Why the application may have forgotten the earlier turns, if it may. */
  lost(): string | undefined;
  /** Signs in if need be, and writes the request with the target's headers. */
  write(template: VisitRequest, limits: OutboundLimits, session?: Values, turn?: Values): Promise<Signed>;
}

export interface Reached {
  url?: string;
  login?: LoginSettings;
  conversation?: { by?: string };
}

const OF_ONE_ROUTE = /^(accept|content-type)$/;

export const originOf = (url: string): string => new URL(url.replace(/^ws/i, 'http')).origin;

/** An application on the web, as one user reaches it. Gives the way to start a visit. */
export function siteOf(target: Reached, link: Link): () => Visit {
  const { login: settings, url = '' } = target;
  const { access } = link;
  const used = placeholdersIn([
    { ...target, login: undefined, ingest: undefined, memory: undefined },
    access.headers,
  ]);
  const unfilled = ['token', 'csrf'].find(
    (name) => placeholdersIn(access.headers).has(name) && !(name === 'csrf' ? settings?.csrf : settings),
  );
  if (unfilled)
    throw invalid(
      'headers',
      `nothing fills {{${unfilled}}}. Give the target a login${unfilled === 'csrf' ? ' with csrf' : ''}`,
    );

  function newLogin(login: LoginSettings): Login {
    // An API gateway may want its key for the login too. Another server gets none of them.
    const shared = Object.entries(originOf(login.url) === originOf(url) ? access.headers : {}).filter(
      ([name, value]) => placeholdersIn(value).size === 0 && !OF_ONE_ROUTE.test(name),
    );
    const needsToken = used.has('token') || login.tokenPath !== undefined || login.oauth !== undefined;
    return new Login(login, (limits) =>
      signIn(login, link, { headers: Object.fromEntries(shared), needsToken }, limits),
    );
  }
  const common = settings && newLogin(settings);
  const ofAnyRoute = Object.fromEntries(
    Object.entries(access.headers).filter(([name]) => !OF_ONE_ROUTE.test(name)),
  );
  const isByCookie = target.conversation?.by === 'cookie';

  return () => {
    const cookies = new CookieJar(link.hide);
    let login = common;
    let first: Pass | undefined;
    let isAnother = false;
    return {
      cookies,
      lost: () => (isAnother ? 'The session that held them expired between them.' : undefined),
      async write(template, limits, given = new Map(), turn = new Map()) {
        let pass = await login?.current(limits);
        // Conversations that shared a session's cookie would be one conversation.
        if (settings && isByCookie && login === common && pass?.cookies.size)
          pass = await (login = newLogin(settings)).current(limits);
        const session = new Map(given);
        if (pass) session.set('token', pass.token).set('csrf', pass.csrf());
        const bearer: Record<string, string> =
          pass?.token && !used.has('token') ? { authorization: 'Bearer {{token}}' } : {};
        const headers = template.apart
          ? { ...(template.apart === 'route' && { ...bearer, ...ofAnyRoute }), ...template.headers }
          : { ...bearer, ...template.headers, ...access.headers };
        const written = writeRequest({ ...template, headers }, access, session, turn);
        return {
          request: cookies.addTo(pass?.cookies.addTo(written) ?? written),
          session,
          hear(response) {
            const fault = pass && login?.hear(pass, response);
            if (fault) return fault;
            // A sign-in of its own holds the conversation, and their cookies end together.
            const isOwn = login !== common;
            if (isOwn) isAnother ||= (first ??= pass) !== pass;
            (isByCookie && !isOwn ? cookies : pass?.cookies)?.take(written.url, response);
            return undefined;
          },
          expire: (quote) => pass && login?.expire(pass, quote),
        };
      },
    };
  };
}
