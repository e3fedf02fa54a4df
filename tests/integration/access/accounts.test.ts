import { expect, test } from 'vitest';
import { setupToken } from '../../../server/src/modules/access/setup-link.ts';
import { PASSWORD, startInstance, type Client } from '../../testkit/index.ts';

const instance = await startInstance();

const mutation = (name: string, selection: string) =>
  `mutation ($input: ${name[0]?.toUpperCase()}${name.slice(1)}Input!) { result: ${name}(input: $input) { ${selection} } }`;
const act = async (client: Client, name: string, input: object, selection = '__typename') =>
  (await client.gql(mutation(name, selection), { input })).result;
const refusal = async (client: Client, name: string, input: object) =>
  (await client.error(mutation(name, '__typename'), { input })).code;
const viewerOf = async (client: Client) =>
  (await client.gql('{ viewer { role scopes organization { id } organizations { id } } }')).viewer;

async function invite(by: Client, email: string, role = 'MEMBER') {
  const { id, link } = await act(by, 'inviteMember', { email, role }, 'id link');
  return { id, token: new URL(link).searchParams.get('token') };
}

test('the set-up link makes one owner, even when used twice at once', async () => {
  const account = (n: number) => ({ name: 'Owner', email: `owner${n}@example.com`, password: PASSWORD });
  expect(await refusal(instance.client(), 'completeSetup', { token: 'guess', ...account(0) })).toBe(
    'UNAUTHENTICATED',
  );
  const token = setupToken(instance.platform);
  const outcomes = await Promise.allSettled(
    [1, 2].map((n) => act(instance.client(), 'completeSetup', { token, ...account(n) })),
  );
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await instance.sql('SELECT role FROM members')).toEqual([{ role: 'owner' }]);
  expect(await instance.stranger.gql('{ setupRequired viewer { role } }')).toEqual({
    setupRequired: false,
    viewer: null,
  });
});

test('signing out, or changing the password elsewhere, ends a session', async () => {
  const { member } = await instance.organization();
  const [first, second, third] = [await member.signIn(), await member.signIn(), await member.signIn()];
  const { cookie } = first.headers;
  await first.gql('mutation { signOut }');
  Object.assign(first.headers, { cookie });
  expect(await viewerOf(first)).toBeNull();

  const newPassword = 'another long password';
  expect(await refusal(second, 'changePassword', { currentPassword: 'wrong', newPassword })).toBe(
    'VALIDATION_ERROR',
  );
  await act(second, 'changePassword', { currentPassword: PASSWORD, newPassword });
  expect(await viewerOf(second)).toMatchObject({ role: 'MEMBER' });
  expect(await viewerOf(third)).toBeNull();
  await act(third, 'signIn', { email: member.email.toUpperCase(), password: newPassword });
});

test('after ten wrong passwords, the right one waits too', async () => {
  const { member, viewer } = await instance.organization();
  await member.signIn();
  const attempt = (password: string) =>
    refusal(instance.client(), 'signIn', { email: member.email, password });
  const codes = await Promise.all(Array.from({ length: 12 }, () => attempt('wrong')));
  expect(codes.filter((code) => code === 'UNAUTHENTICATED')).toHaveLength(10);
  expect(await attempt(PASSWORD)).toBe('QUOTA_EXCEEDED');
  await viewer.signIn();

  await instance.sql('UPDATE sign_in_attempts SET "resetAt" = now() - interval \'1 second\'');
  await member.signIn();
});

test('an invitation works once, and not after it or its maker is withdrawn', async () => {
  const { id, owner, admin } = await instance.organization();
  const account = { name: 'New', password: PASSWORD };
  const { token } = await invite(admin, 'new@example.com');
  const guest = instance.client();
  expect(await refusal(guest, 'acceptInvitation', { token, name: 'New', password: 'short' })).toBe(
    'VALIDATION_ERROR',
  );
  await act(guest, 'acceptInvitation', { token, ...account });
  expect(await viewerOf(guest)).toMatchObject({ role: 'MEMBER', organization: { id } });

  const revoked = await invite(owner, 'revoked@example.com');
  await act(owner, 'revokeInvitation', { id: revoked.id });
  const orphaned = await invite(admin, 'orphaned@example.com');
  await act(owner, 'changeMemberRole', { id: admin.memberId, role: 'VIEWER' });
  for (const spent of [token, revoked.token, orphaned.token]) {
    expect(await refusal(instance.client(), 'acceptInvitation', { token: spent, ...account })).toBe(
      'NOT_FOUND',
    );
  }

  const stored = (await instance.dump()) + instance.logs();
  for (const secret of [token, PASSWORD, owner.apiKey]) expect(stored.includes(String(secret))).toBe(false);
});

test('an invitation does not open an existing account, whose keys stay in their own organization', async () => {
  const [home, away] = [await instance.organization(), await instance.organization()];
  await home.admin.signIn();
  const { token } = await invite(away.owner, home.admin.email, 'VIEWER');
  const browser = instance.client();
  expect(await refusal(browser, 'acceptInvitation', { token, name: 'X', password: 'a new password' })).toBe(
    'VALIDATION_ERROR',
  );
  await act(browser, 'acceptInvitation', { token, password: PASSWORD });
  expect(await viewerOf(browser)).toMatchObject({
    role: 'VIEWER',
    organization: { id: away.id },
    organizations: [{}, {}],
  });
  expect(await act(browser, 'switchOrganization', { id: home.id }, 'role')).toEqual({ role: 'ADMIN' });
  expect((await viewerOf(home.admin)).organizations).toEqual([{ id: home.id }]);
});

test('only owners make owners, and the last one stays', async () => {
  const { owner, admin, member } = await instance.organization();
  expect(await refusal(admin, 'changeMemberRole', { id: admin.memberId, role: 'OWNER' })).toBe('FORBIDDEN');
  expect(await refusal(admin, 'inviteMember', { email: 'x@example.com', role: 'OWNER' })).toBe('FORBIDDEN');
  expect(await refusal(admin, 'removeMember', { id: owner.memberId })).toBe('FORBIDDEN');
  expect(await refusal(owner, 'removeMember', { id: owner.memberId })).toBe('CONFLICT');

  await act(owner, 'changeMemberRole', { id: admin.memberId, role: 'OWNER' });
  await Promise.allSettled(
    [owner, admin].map((each) => act(each, 'changeMemberRole', { id: each.memberId, role: 'VIEWER' })),
  );
  expect(await member.gql('{ members(role: OWNER) { totalCount } }')).toEqual({ members: { totalCount: 1 } });
});

test('a key never exceeds its creator, then or later', async () => {
  const { owner, admin, withScopes } = await instance.organization();
  const manager = await withScopes('org:manage');
  expect(await refusal(manager, 'createApiKey', { name: 'More', scopes: ['red_team:approve'] })).toBe(
    'FORBIDDEN',
  );
  expect(await refusal(manager, 'inviteMember', { email: 'x@example.com', role: 'ADMIN' })).toBe('FORBIDDEN');

  const expiresAt = new Date(Date.now() + 60_000);
  const { id, secret } = await act(
    admin,
    'createApiKey',
    { name: 'CI', scopes: ['red_team:run', 'red_team:approve'], expiresAt },
    'id secret',
  );
  const key = instance.client(secret);
  await act(owner, 'changeMemberRole', { id: admin.memberId, role: 'MEMBER' });
  expect((await viewerOf(key)).scopes).toEqual(['red_team:run']);

  await instance.ownerSql(
    `SET session_replication_role = replica; UPDATE api_keys SET "expiresAt" = now() - interval '1 second' WHERE id = '${id}'`,
  );
  expect(await key.error('{ members { totalCount } }')).toMatchObject({
    code: 'UNAUTHENTICATED',
    message: expect.stringContaining('expired'),
  });
});

test('settings change one at a time, and the audit log says who did it', async () => {
  const { admin } = await instance.organization();
  const fields = 'requireSeparateApprover monthlyCeilingUsd';
  await act(admin, 'updateOrganization', { monthlyCeilingUsd: 12.5 });
  expect(await act(admin, 'updateOrganization', { requireSeparateApprover: true }, fields)).toEqual({
    requireSeparateApprover: true,
    monthlyCeilingUsd: '12.500000',
  });
  expect(await act(admin, 'updateOrganization', { monthlyCeilingUsd: null }, fields)).toEqual({
    requireSeparateApprover: true,
    monthlyCeilingUsd: null,
  });

  const { auditLog } = await admin.gql(
    `{ auditLog(search: "organization.", userId: "${admin.userId}", first: 1) { totalCount nodes { detail actor { keyName } } } }`,
  );
  expect(auditLog).toEqual({
    totalCount: 3,
    nodes: [{ detail: { monthlyCeilingUsd: null }, actor: { keyName: 'admin key' } }],
  });
});
