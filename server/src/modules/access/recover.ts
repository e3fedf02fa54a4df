import type { Platform } from '../../platform/context.ts';
import { invalid } from '../../platform/errors.ts';
import { parse } from '../../platform/parse.ts';
import { emailSchema, setPassword } from './accounts.ts';
import { recordAudit } from './audit.ts';
import { LOCAL_OPERATOR } from './local-operator.ts';
import { newToken } from './tokens.ts';

/** For an operator who holds the database: gives an account a new random password, and ends its sessions. */
export async function recoverAccount({ db, events }: Platform, address: string): Promise<string> {
  const email = parse(emailSchema, address, 'email');
  const user = await db.user.findUnique({ where: { email }, include: { members: true } });
  if (!user || user.id === LOCAL_OPERATOR.id) throw invalid('email', 'no account has this address');
  const password = newToken().slice(0, 24);
  const actor = { userId: LOCAL_OPERATOR.id, name: LOCAL_OPERATOR.name, keyName: null };
  await db.$transaction(async (tx) => {
    await setPassword(tx, user.id, password);
    await tx.session.deleteMany({ where: { userId: user.id } });
    await tx.signInAttempt.deleteMany();
    for (const { organizationId } of user.members)
      await recordAudit(tx, { organizationId, actor }, 'user.recover', user);
    await events.publish(tx, 'access', user.id);
  });
  return password;
}
