import type { Role } from '../../server/src/generated/prisma/client.ts';
import { setPassword } from '../../server/src/modules/access/accounts.ts';
import { issueKey } from '../../server/src/modules/access/issue-key.ts';
import { ROLE_SCOPES } from '../../server/src/modules/access/roles.ts';
import type { Context, Platform } from '../../server/src/platform/context.ts';
import { newId } from '../../server/src/platform/ids.ts';
import type { Scope } from '../../server/src/platform/principal.ts';
import { createClient } from './client.ts';

export const PASSWORD = 'correct horse battery';

/** A fresh organization, with one member of each role. Each is a client that uses that member's API key. */
export async function createOrganization(platform: Platform, url: string, name = 'Acme') {
  const { db } = platform;
  const organizationId = newId();
  await db.organization.create({ data: { id: organizationId, name } });

  async function addMember(role: Role, scopes: readonly Scope[] = ROLE_SCOPES[role]) {
    const userId = newId();
    const user = { id: userId, name: `Test ${role}`, email: `${role}-${userId}@example.com` };
    await db.user.create({ data: user });
    const member = await db.member.create({ data: { id: newId(), organizationId, userId, role } });
    const by = { organizationId, actor: { userId, name: user.name, keyName: null } };
    const key = await issueKey(db, by, { name: `${role} key`, scopes });
    const ctx: Context = { ...platform, principal: { ...by, scopes: new Set(scopes) } };

    /** A client with this member's session cookie, in place of their key. */
    async function signIn() {
      await setPassword(db, userId, PASSWORD);
      const client = createClient(url);
      const input = { email: user.email, password: PASSWORD };
      await client.gql('mutation ($input: SignInInput!) { signIn(input: $input) { role } }', { input });
      return client;
    }

    return {
      ...createClient(url, key.secret),
      signIn,
      url,
      userId,
      email: user.email,
      memberId: member.id,
      keyId: key.id,
      ctx,
    };
  }

  return {
    id: organizationId,
    owner: await addMember('owner'),
    admin: await addMember('admin'),
    member: await addMember('member'),
    viewer: await addMember('viewer'),
    addMember,
    /** A client whose key has exactly these scopes. */
    withScopes: (...scopes: Scope[]) => addMember('owner', scopes),
  };
}

export type TestOrganization = Awaited<ReturnType<typeof createOrganization>>;
export type TestMember = TestOrganization['owner'];
