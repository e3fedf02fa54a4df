import { z } from 'zod';
import { conflict, RedoubtError } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';
import { newId } from '../../platform/ids.ts';
import { closedObject, nameSchema, parse, withoutNulls } from '../../platform/parse.ts';
import { createAccount, emailSchema, passwordSchema } from './accounts.ts';
import { recordAudit } from './audit.ts';
import { requireExchange, type CallerContext } from './caller.ts';
import { firstOrganization } from './first-organization.ts';
import { isSetupRequired, setupToken } from './setup-link.ts';
import { tryPassword } from './sign-in.ts';

const setupSchema = closedObject({
  token: z.string(),
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
  organizationName: nameSchema.optional(),
});

/** Creates the first owner, who takes over whatever `scan` has already stored, and signs them in. */
export async function completeSetup(ctx: CallerContext, input: unknown): Promise<void> {
  requireExchange(ctx);
  const { token, organizationName, ...account } = parse(setupSchema, withoutNulls(input));
  // Hashes are compared, so that the time taken says nothing about the token.
  if (hashText(token) !== hashText(setupToken(ctx))) {
    throw new RedoubtError(
      'UNAUTHENTICATED',
      'This is not the link that the server printed when it started.',
    );
  }
  await ctx.db.$transaction(async (tx) => {
    const { id: organizationId } = await firstOrganization(tx);
    if (!(await isSetupRequired(tx))) throw conflict('The owner already exists. Sign in instead.');
    const { id: userId, name } = await createAccount(tx, account);
    await tx.member.create({ data: { id: newId(), organizationId, userId, role: 'owner' } });
    const organization = await tx.organization.update({
      where: { id: organizationId },
      data: { name: organizationName },
    });
    await recordAudit(
      tx,
      { organizationId, actor: { userId, name, keyName: null } },
      'organization.set_up',
      organization,
    );
  });
  await tryPassword(ctx, account.email, account.password);
}
