import { z } from 'zod';
import { invalid, RedoubtError } from '../../platform/errors.ts';
import { closedObject, parse } from '../../platform/parse.ts';
import { emailSchema, passwordSchema, setPassword } from './accounts.ts';
import { countAttempt } from './attempts.ts';
import { recordAudit } from './audit.ts';
import { requireExchange, requireSession, type CallerContext } from './caller.ts';
import { identifySession } from './identify.ts';

/** Opens a session if the password is right, and makes it the caller for the rest of the request. */
export async function tryPassword(ctx: CallerContext, email: string, password: string): Promise<boolean> {
  const exchange = requireExchange(ctx);
  const forgive = await countAttempt(ctx.db, email, exchange.address);
  const opened = await exchange.sessions.open(email, password);
  if (!opened) return false;
  await forgive();
  const session = await ctx.db.session.findUniqueOrThrow({ where: { token: opened.token } });
  ctx.caller = await identifySession(ctx, session.id);
  exchange.setCookies(opened.cookies);
  return true;
}

const signInSchema = closedObject({ email: emailSchema, password: z.string() });

export async function signIn(ctx: CallerContext, input: unknown): Promise<void> {
  const { email, password } = parse(signInSchema, input);
  if (!(await tryPassword(ctx, email, password))) {
    throw new RedoubtError('UNAUTHENTICATED', 'The email address or the password is wrong.');
  }
  const { userId, name } = ctx.principal.actor;
  await recordAudit(ctx.db, ctx.principal, 'user.sign_in', { id: userId, name });
}

export async function signOut(ctx: CallerContext): Promise<void> {
  const exchange = requireExchange(ctx);
  exchange.setCookies(await exchange.sessions.close(exchange.headers));
  if (ctx.caller.user) await ctx.events.publish(ctx.db, 'access', ctx.caller.user.id);
}

const changeSchema = closedObject({ currentPassword: z.string(), newPassword: passwordSchema });

/** Ends every session but the one that checking the current password opens. */
export async function changePassword(ctx: CallerContext, input: unknown): Promise<void> {
  const { userId } = requireSession(ctx);
  const { principal } = ctx;
  const { currentPassword, newPassword } = parse(changeSchema, input);
  const user = await ctx.db.user.findUniqueOrThrow({ where: { id: userId } });
  if (!(await tryPassword(ctx, user.email, currentPassword))) throw invalid('currentPassword', 'is wrong');
  const { sessionId } = requireSession(ctx);
  await ctx.db.$transaction(async (tx) => {
    await setPassword(tx, userId, newPassword);
    await tx.session.deleteMany({ where: { userId, id: { not: sessionId } } });
    await tx.session.update({
      where: { id: sessionId },
      data: { activeOrganizationId: principal.organizationId },
    });
    await recordAudit(tx, principal, 'user.change_password', user);
    await ctx.events.publish(tx, 'access', userId);
  });
  ctx.caller = await identifySession(ctx, sessionId);
}
