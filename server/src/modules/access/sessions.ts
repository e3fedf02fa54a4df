import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import type { Platform } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';

interface Opened {
  token: string;
  cookies: string[];
}

/** Passwords and session cookies, kept by better-auth. None of its HTTP routes is mounted. */
export interface Sessions {
  /** The id of the live session that the request's cookie names. */
  find(headers: IncomingHttpHeaders): Promise<string | undefined>;
  /** Nothing, if the address or the password is wrong. */
  open(email: string, password: string): Promise<Opened | undefined>;
  /** For someone who has proved who they are in another way. */
  openFor(userId: string): Promise<Opened>;
  /** Returns the cookies that clear the browser's. */
  close(headers: IncomingHttpHeaders): Promise<string[]>;
}

const SESSION_SECONDS = 14 * 24 * 60 * 60;

async function loadAuth({ config, db, vault }: Platform) {
  const [{ betterAuth }, { prismaAdapter }, { createAuthEndpoint }, { setSessionCookie }] = await Promise.all(
    [
      import('better-auth/minimal'),
      import('better-auth/adapters/prisma'),
      import('better-auth/api'),
      import('better-auth/cookies'),
    ],
  );
  const openSessionFor = createAuthEndpoint.serverOnly(
    { method: 'POST', body: z.object({ userId: z.string() }) },
    async (ctx) => {
      const { internalAdapter } = ctx.context;
      const user = found(await internalAdapter.findUserById(ctx.body.userId), 'User');
      const session = await internalAdapter.createSession(user.id);
      await setSessionCookie(ctx, { session, user });
      return { token: session.token };
    },
  );
  // This variable would win over the option below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  return betterAuth({
    baseURL: config.publicUrl,
    secret: vault.derive('session cookie'),
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    plugins: [{ id: 'redoubt', endpoints: { openSessionFor } }],
    telemetry: { enabled: false },
    logger: { disabled: true },
    advanced: {
      // Cookies ignore ports, so two installations on one host need different names.
      cookiePrefix: `redoubt-${vault.derive('cookie name').slice(0, 6)}`,
      useSecureCookies: config.publicUrl.startsWith('https:'),
      database: { generateId: () => newId() },
    },
  }).api;
}

export function createSessions(platform: Platform): Sessions {
  // Loaded at the first cookie, since a command that only uses a key would wait for it in vain.
  let loading: ReturnType<typeof loadAuth> | undefined;
  const auth = (): ReturnType<typeof loadAuth> => (loading ??= loadAuth(platform));
  return {
    async find({ cookie }) {
      if (!cookie) return undefined;
      return (await (await auth()).getSession({ headers: new Headers({ cookie }) }))?.session.id;
    },
    async open(email, password) {
      try {
        const { headers, response } = await (
          await auth()
        ).signInEmail({ body: { email, password }, returnHeaders: true });
        return { token: response.token, cookies: headers.getSetCookie() };
      } catch (error) {
        if ([400, 401].includes((error as { statusCode: number }).statusCode)) return undefined;
        throw error;
      }
    },
    async openFor(userId) {
      const { headers, response } = await (
        await auth()
      ).openSessionFor({ body: { userId }, returnHeaders: true });
      return { token: response.token, cookies: headers.getSetCookie() };
    },
    async close({ cookie = '' }) {
      const { headers } = await (
        await auth()
      ).signOut({ headers: new Headers({ cookie }), returnHeaders: true });
      return headers.getSetCookie();
    },
  };
}
