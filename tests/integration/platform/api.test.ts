import { once } from 'node:events';
import { get } from 'node:http';
import { getIntrospectionQuery } from 'graphql';
import { Ctx, Query, Resolver, Subscription } from 'type-graphql';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { accessModule } from '../../../server/src/modules/access/module.ts';
import type { Context } from '../../../server/src/platform/context.ts';
import { startInstance } from '../../testkit/index.ts';

@Resolver()
class ProbeResolver {
  @Query(() => Boolean)
  broken() {
    throw new Error('an internal detail');
  }

  @Query(() => Boolean)
  refusedByModel(@Ctx() { db }: Context) {
    return db.auditRecord.deleteMany();
  }

  @Query(() => Boolean)
  refusedBySql(@Ctx() { db }: Context) {
    return db.$executeRaw`DELETE FROM audit_records`;
  }

  @Query(() => Boolean)
  duplicate(@Ctx() { db, principal }: Context) {
    return db.organization.create({ data: { id: principal.organizationId, name: 'Again' } });
  }

  @Subscription(() => Boolean, {
    subscribe: ({ context }: { context: Context }) =>
      context.events.watch('run', context.principal.organizationId, async () => true, () => false),
  })
  endless() {
    return true;
  }
}

const instance = await startInstance({ modules: [accessModule, { resolvers: [ProbeResolver] }] });
const organization = await instance.organization();
const { owner } = organization;

describe('errors', () => {
  test('an unexpected one goes to the log alone', async () => {
    for (const failure of [await owner.error('{ broken }'), await owner.subscribe('{ broken }').error()]) {
      expect(failure.code).toBe('INTERNAL_SERVER_ERROR');
      expect(JSON.stringify(failure)).not.toContain('internal detail');
      expect(instance.logs()).toMatch(new RegExp(`an internal detail.*${failure.errorId}`));
    }
  });

  test.each(['refusedByModel', 'refusedBySql', 'duplicate'])("PostgreSQL's refusal is a conflict: %s", async (field) => {
    expect(await owner.error(`{ ${field} }`)).toMatchObject({ code: 'CONFLICT' });
  });

  const SECRET = 'sk-do-not-echo';
  test.each([
    [{ email: SECRET }, 'input: Field "role" of required type "Role!" was not provided.'],
    [{ email: SECRET, role: 'ADMIN', rol: 1 }, 'input: Field "rol" is not defined by type "InviteMemberInput". Did you mean "role"?'],
    [{ email: [SECRET], role: 'ADMIN' }, 'input.email: must be of type String'],
    [{ email: null, role: 'ADMIN' }, 'input.email: is required'],
    [{ email: '', role: SECRET }, 'input.role: is not a value of Role.'],
    [SECRET, 'input: must be of type InviteMemberInput'],
    [{ email: SECRET, role: 'ADMIN' }, 'email: must be an email address'],
  ])('bad variables are named and never quoted: %j', async (input, message) => {
    const invite = 'mutation ($input: InviteMemberInput!) { inviteMember(input: $input) { id } }';
    for (const failure of [await owner.error(invite, { input }), await owner.subscribe(invite, { input }).error()]) {
      expect(failure).toMatchObject({ code: 'VALIDATION_ERROR', message });
      expect(JSON.stringify(failure) + instance.logs()).not.toContain(SECRET);
    }
  });
});

describe('limits', () => {
  const aliases = (count: number, field: string) => `{ ${Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(' ')} }`;
  const members = `members(first: 1000) { nodes { user { ${'id '.repeat(50)} } } }`;

  test.each([
    [aliases(51, '__typename'), /Aliases limit/],
    [`{ __type(name: "Query") { ${'ofType { '.repeat(20)} name ${'}'.repeat(20)} } }`, /depth limit/],
    [aliases(40, members), /Cost limit/],
    [`{ ${'__typename '.repeat(6000)} }`, /5000 tokens/],
  ])('hold over HTTP and WebSocket (%#)', async (query, reason) => {
    const refusal = { code: 'VALIDATION_ERROR', message: expect.stringMatching(reason) };
    expect(await owner.error(query)).toMatchObject(refusal);
    expect(await owner.subscribe(query).error()).toMatchObject(refusal);
  });

  test('leave room for introspection and for a large upload, which takes a key', async () => {
    await instance.stranger.gql(getIntrospectionQuery());
    const padded = (megabytes: number) => ({ padding: 'x'.repeat(megabytes * 2 ** 20) });
    await owner.gql('{ __typename }', padded(30));
    expect(await owner.error('{ __typename }', padded(33))).toMatchObject({ message: 'The request is over the limit of 32 MB.' });
    expect(await instance.stranger.error('{ __typename }', padded(2))).toMatchObject({ code: 'UNAUTHENTICATED' });
  });
});

describe('another site', () => {
  const origin = 'https://elsewhere.example';

  test("cannot use a member's cookie", async () => {
    const { headers } = await owner.signIn();
    const body = JSON.stringify({ query: '{ viewer { role } }' });
    const post = async (more: object) => (await fetch(`${instance.url}/graphql`, { method: 'POST', body, headers: { ...headers, ...more } })).status;
    expect(await post({ 'content-type': 'application/json', origin: instance.url })).toBe(200);
    expect(await post({ 'content-type': 'application/json', origin })).toBe(403);
    expect(await post({ 'content-type': 'application/json', origin: 'null' })).toBe(403);
    expect(await post({ 'content-type': 'text/plain' })).toBe(400);

    const socket = new WebSocket(`${instance.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', { headers, origin });
    await expect(once(socket, 'open')).rejects.toThrow('403');
  });

  test('cannot reach a loopback server under its own name', async () => {
    const status = async (host: string) => (await once(get(`${instance.url}/healthz`, { headers: { host } }), 'response'))[0].resume().statusCode;
    expect([await status('elsewhere.example'), await status('localhost:8080')]).toEqual([403, 200]);
  });
});

describe('an open subscription is closed', () => {
  test.each([
    ['when its key is revoked', false, (id: string) => `revokeApiKey(input: { id: "${id}" })`, 'keyId'],
    ['when its member is removed', true, (id: string) => `removeMember(input: { id: "${id}" })`, 'memberId'],
    ['when the role changes', false, (id: string) => `changeMemberRole(input: { id: "${id}", role: VIEWER })`, 'memberId'],
  ] as const)('%s', async (_when, bySession, mutation, id) => {
    const member = await organization.addMember('member');
    const subscription = (bySession ? await member.signIn() : member).subscribe('subscription { endless }');
    await subscription.next();
    await owner.gql(`mutation { ${mutation(member[id])} { id } }`);
    expect(await subscription.error()).toMatchObject({ code: 'CLOSED_4403' });
  });
});

test('the root leads to the workbench, under a policy that allows nothing inline or foreign', async () => {
  const { headers } = await fetch(instance.url, { redirect: 'manual' });
  expect(headers.get('location')).toBe('/red-team');
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'(;[a-z-]+ '(self|none)')+$/);
});
