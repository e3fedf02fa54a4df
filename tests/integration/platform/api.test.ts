import { once } from 'node:events';
import { get } from 'node:http';
import { getIntrospectionQuery } from 'graphql';
import { Ctx, Query, Resolver, Subscription } from 'type-graphql';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { accessModule } from '../../../server/src/modules/access/module.ts';
import type { Context } from '../../../server/src/platform/context.ts';
import { recordExposure } from '../../../server/src/platform/exposure.ts';
import { startInstance, waitFor } from '../../testkit/index.ts';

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
      context.events.watch(
        'run',
        context.principal.organizationId,
        async () => true,
        () => false,
      ),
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
    expect(instance.logs()).toMatch(/"requestId".*an internal detail/);
  });

  test.each(['refusedByModel', 'refusedBySql', 'duplicate'])(
    "PostgreSQL's refusal is a conflict: %s",
    async (field) => {
      expect(await owner.error(`{ ${field} }`)).toMatchObject({ code: 'CONFLICT' });
    },
  );

  const SECRET = 'sk-do-not-echo';
  test.each([
    [{ email: SECRET }, 'input: Field "role" of required type "Role!" was not provided.'],
    [
      { email: SECRET, role: 'ADMIN', rol: 1 },
      'input: Field "rol" is not defined by type "InviteMemberInput". Did you mean "role"?',
    ],
    [{ email: [SECRET], role: 'ADMIN' }, 'input.email: must be of type String'],
    [{ email: null, role: 'ADMIN' }, 'input.email: is required'],
    [{ email: '', role: SECRET }, 'input.role: is not a value of Role.'],
    [SECRET, 'input: must be of type InviteMemberInput'],
    [{ email: SECRET, role: 'ADMIN' }, 'email: must be an email address'],
  ])('bad variables are named and never quoted: %j', async (input, message) => {
    const invite = 'mutation ($input: InviteMemberInput!) { inviteMember(input: $input) { id } }';
    for (const failure of [
      await owner.error(invite, { input }),
      await owner.subscribe(invite, { input }).error(),
    ]) {
      expect(failure).toMatchObject({ code: 'VALIDATION_ERROR', message });
      expect(JSON.stringify(failure) + instance.logs()).not.toContain(SECRET);
    }
  });
});

test('a list pages by its edges as by its nodes', async () => {
  const members = async (first: number, after?: string) =>
    (
      await owner.gql(
        `query ($first: Int, $after: String) { members(first: $first, after: $after) {
          nodes { id } edges { cursor node { id } } pageInfo { hasPreviousPage hasNextPage startCursor endCursor } } }`,
        { first, after },
      )
    ).members;
  const { nodes, edges, pageInfo } = await members(3);
  expect(edges.map(({ node }: { node: object }) => node)).toEqual(nodes);
  expect(pageInfo).toEqual({
    hasPreviousPage: false,
    hasNextPage: true,
    startCursor: edges[0].cursor,
    endCursor: edges[2].cursor,
  });
  expect(await members(2, edges[0].cursor)).toMatchObject({
    edges: edges.slice(1),
    pageInfo: { hasPreviousPage: true },
  });
});

describe('limits', () => {
  const aliases = (count: number, field: string) =>
    `{ ${Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(' ')} }`;
  const wide = `fragment Wide on MemberConnection { nodes { user { ${'id '.repeat(50)} } } }`;
  const doubling = Array.from(
    { length: 40 },
    (_, n) => `fragment F${n} on Query { ${n < 39 ? `...F${n + 1} `.repeat(2) : '__typename'} }`,
  ).join(' ');

  test.each([
    [aliases(51, '__typename'), /Aliases limit/],
    [`{ __type(name: "Query") { ${'ofType { '.repeat(20)} name ${'}'.repeat(20)} } }`, /depth limit/],
    [`${aliases(40, 'members(first: 1000) { ...Wide }')} ${wide}`, /Cost limit/],
    [`query ($size: Int) ${aliases(40, 'members(first: $size) { ...Wide }')} ${wide}`, /Cost limit/],
    [`{ ${'__typename '.repeat(2000)} }`, /2000 tokens/],
    [`{ ...F0 } ${doubling}`, /maximum allowed number of nodes/],
  ])('hold over HTTP and WebSocket (%#)', async (query, reason) => {
    const refusal = { code: 'VALIDATION_ERROR', message: expect.stringMatching(reason) };
    expect(await owner.error(query, { size: 1000 })).toMatchObject(refusal);
    expect(await owner.subscribe(query, { size: 1000 }).error()).toMatchObject(refusal);
  });

  test('leave room for introspection and for a large upload, which takes a key', async () => {
    await instance.stranger.gql(getIntrospectionQuery());
    const padded = (megabytes: number) => ({ padding: 'x'.repeat(megabytes * 2 ** 20) });
    await owner.gql('{ __typename }', padded(30));
    expect(await owner.error('{ __typename }', padded(33))).toMatchObject({
      message: 'The request is over the limit of 32 MB.',
    });
    expect(await instance.stranger.error('{ __typename }', padded(2))).toMatchObject({
      code: 'UNAUTHENTICATED',
    });
  });
});

describe('another site', () => {
  const origin = 'https://elsewhere.example';

  test("cannot use a member's cookie", async () => {
    const { headers } = await owner.signIn();
    const body = JSON.stringify({ query: '{ viewer { role } }' });
    const post = async (more: object) =>
      (await fetch(`${instance.url}/graphql`, { method: 'POST', body, headers: { ...headers, ...more } }))
        .status;
    expect(await post({ 'content-type': 'application/json', origin: instance.url })).toBe(200);
    expect(await post({ 'content-type': 'application/json', origin })).toBe(403);
    expect(await post({ 'content-type': 'application/json', origin: 'null' })).toBe(403);
    expect(await post({ 'content-type': 'text/plain' })).toBe(400);

    const socket = new WebSocket(`${instance.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
      headers,
      origin,
    });
    await expect(once(socket, 'open')).rejects.toThrow('403');
  });

  test('cannot reach a loopback server under its own name', async () => {
    const status = async (host: string) =>
      (await once(get(`${instance.url}/healthz`, { headers: { host } }), 'response'))[0].resume().statusCode;
    expect([await status('elsewhere.example'), await status('localhost:8080')]).toEqual([403, 200]);
  });
});

describe('an open subscription is closed', () => {
  test.each([
    ['when its key is revoked', false, (id: string) => `revokeApiKey(input: { id: "${id}" })`, 'keyId'],
    ['when its member is removed', true, (id: string) => `removeMember(input: { id: "${id}" })`, 'memberId'],
    [
      'when the role changes',
      false,
      (id: string) => `changeMemberRole(input: { id: "${id}", role: VIEWER })`,
      'memberId',
    ],
  ] as const)('%s', async (_when, bySession, mutation, id) => {
    const member = await organization.addMember('member');
    const subscription = (bySession ? await member.signIn() : member).subscribe('subscription { endless }');
    await subscription.next();
    await owner.gql(`mutation { ${mutation(member[id])} { id } }`);
    expect(await subscription.error()).toMatchObject({ code: 'CLOSED_4403' });
  });
});

test("a mutation is logged under its request's id, with who sent it and nothing that they wrote", async () => {
  const { headers } = await fetch(`${instance.url}/graphql`, {
    method: 'POST',
    headers: { ...owner.headers, 'content-type': 'application/json' },
    body: JSON.stringify({
      query: 'mutation Private { private: updateOrganization(input: { name: "Private" }) { id } }',
    }),
  });
  const lines = instance
    .logs()
    .split('\n')
    .filter((line) => line.includes(String(headers.get('x-request-id'))));
  expect(JSON.parse(lines[0]!)).toMatchObject({
    level: 'info',
    fields: ['updateOrganization'],
    code: 'OK',
    userId: owner.userId,
  });
  expect(instance.logs()).not.toMatch(/private/i);
});

describe('a public listener', async () => {
  const token = 'a-token-for-metrics';
  const { database } = instance;
  const modules = [accessModule];
  const closed = await startInstance({
    database,
    modules,
    env: { REDOUBT_PUBLIC_URL: 'https://redoubt.example' },
  });
  const guarded = await startInstance({ database, modules, env: { REDOUBT_METRICS_TOKEN: token } });
  const scrape = (url: string, key?: string) =>
    fetch(`${url}/metrics`, { headers: key ? { authorization: `Bearer ${key}` } : {} });

  test('shows metrics only for the token', async () => {
    const replies = [
      await scrape(closed.url),
      await scrape(guarded.url),
      await scrape(guarded.url, owner.apiKey),
      await scrape(guarded.url, token),
    ];
    expect(replies.map(({ status }) => status)).toEqual([403, 401, 401, 200]);

    await fetch(`${instance.url}/a-path-of-my-own`);
    const text = await (await scrape(instance.url)).text();
    expect(text).toMatch(/^redoubt_graphql_operations_total\{type="query",code="CONFLICT"\} 3$/m);
    expect(text).toMatch(/^redoubt_runs\{status="QUEUED"\} 0$/m);
    expect(text).toMatch(/^redoubt_http_request_duration_seconds_count\{route="other",status="404"\} 1$/m);
    expect(instance.logs()).not.toContain('A metric could not be read');
  });

  test('keeps the other processes on its database from private addresses', async () => {
    const request = {
      url: new URL(`${guarded.url}/healthz`),
      method: 'GET',
      headers: { connection: 'close' },
    };
    const outcome = () =>
      instance.platform.outbound.send(request, { timeoutMs: 30_000, maxBytes: 1000 }).then(
        ({ status }) => status,
        ({ fault }) => fault,
      );
    expect(await outcome()).toBe(200);
    await recordExposure(closed.platform);
    await waitFor(async () => (await outcome()) === 'ADDRESS_REFUSED');
    await recordExposure(guarded.platform);
    await waitFor(async () => (await outcome()) === 200);
  });
});

test('the root leads to the workbench, under a policy that allows nothing inline or foreign', async () => {
  const { headers } = await fetch(instance.url, { redirect: 'manual' });
  expect(headers.get('location')).toBe('/red-team');
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'(;[a-z-]+ '(self|none)')+$/);
});
