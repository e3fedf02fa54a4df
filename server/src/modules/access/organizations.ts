import { z } from 'zod';
import type { Organization } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import { usdSchema } from '../../platform/money.ts';
import { closedObject, nameSchema, parse } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from './audit.ts';
import { requireSession, type CallerContext } from './caller.ts';
import { identifySession } from './identify.ts';

/** A key sees only its own organization, whatever others its creator belongs to. */
export function listOrganizations({ db, caller, principal }: CallerContext): Promise<Organization[]> {
  const where = caller.sessionId
    ? { members: { some: { userId: principal.actor.userId } } }
    : { id: principal.organizationId };
  return db.organization.findMany({ where, orderBy: [{ name: 'asc' }, { id: 'asc' }] });
}

export async function createOrganization(ctx: CallerContext, input: unknown): Promise<Organization> {
  authorize(ctx.principal, 'org:manage');
  const { userId } = requireSession(ctx);
  const { name } = parse(closedObject({ name: nameSchema }), input);
  return ctx.db.$transaction(async (tx) => {
    const organization = await tx.organization.create({ data: { id: newId(), name } });
    const organizationId = organization.id;
    await tx.member.create({ data: { id: newId(), organizationId, userId, role: 'owner' } });
    await recordAudit(
      tx,
      { organizationId, actor: ctx.principal.actor },
      'organization.create',
      organization,
    );
    return organization;
  });
}

export async function switchOrganization(ctx: CallerContext, organizationId: string): Promise<void> {
  const { sessionId, userId } = requireSession(ctx);
  await ctx.db.$transaction(async (tx) => {
    found(await tx.member.findFirst({ where: { organizationId, userId } }), 'Organization');
    await tx.session.update({ where: { id: sessionId }, data: { activeOrganizationId: organizationId } });
    await ctx.events.publish(tx, 'access', userId);
  });
  ctx.caller = await identifySession(ctx, sessionId);
}

const settingsSchema = closedObject({
  name: nameSchema.optional(),
  requireSeparateApprover: z.boolean().optional(),
  monthlyCeilingUsd: usdSchema.nullish(),
});

export async function updateOrganization(ctx: Context, input: unknown): Promise<Organization> {
  const { organizationId } = authorize(ctx.principal, 'org:manage');
  const settings = parse(settingsSchema, input);
  return ctx.db.$transaction(async (tx) => {
    const organization = await tx.organization.update({ where: { id: organizationId }, data: settings });
    await recordAudit(tx, ctx.principal, 'organization.update', organization, settings);
    return organization;
  });
}
