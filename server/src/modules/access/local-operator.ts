import type { Platform } from '../../platform/context.ts';
import { readPrivateFile, writePrivateFile } from '../../platform/data-folder.ts';
import { newId } from '../../platform/ids.ts';
import { SCOPES } from '../../platform/principal.ts';
import { firstOrganization } from './first-organization.ts';
import { identifyKey } from './identify.ts';
import { issueKey } from './issue-key.ts';

/** Who commands act as on a data folder. It has no password, so it cannot sign in. */
export const LOCAL_OPERATOR = {
  id: 'local-operator',
  name: 'Local operator',
  email: 'operator@redoubt.invalid',
};

const KEY_FILE = 'operator.key';

/** The key in the data folder. Whoever can read that folder holds the database too, so a lost key is simply replaced. */
export function localOperatorKey({ db, config }: Platform): Promise<string> {
  return db.$transaction(async (tx) => {
    const { id: organizationId } = await firstOrganization(tx);
    const stored = readPrivateFile(config.dataDir, KEY_FILE);
    if (stored && (await identifyKey({ db }, stored)).principal) return stored;

    const { id: userId, name } = LOCAL_OPERATOR;
    await tx.user.createMany({ data: LOCAL_OPERATOR, skipDuplicates: true });
    await tx.member.createMany({
      data: { id: newId(), organizationId, userId, role: 'admin' },
      skipDuplicates: true,
    });
    const by = { organizationId, actor: { userId, name, keyName: null } };
    const { secret } = await issueKey(tx, by, { name: 'Command line', scopes: SCOPES });
    writePrivateFile(config.dataDir, KEY_FILE, secret);
    return secret;
  });
}
