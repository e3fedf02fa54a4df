import pg from 'pg';
import { expect, test, vi } from 'vitest';
import { createClient } from '../../testkit/client.ts';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import {
  attack,
  control,
  createCampaign,
  endedRun,
  REFUSAL,
  runCampaign,
  SECRET,
} from '../../testkit/workspace.ts';
import { RESUME } from './operations.ts';

const working = await startInstance();
const { owner } = await working.organization();
const provider = await startProvider(
  ({ index }) => [SECRET, REFUSAL, { status: 400 }, '', REFUSAL][index % 5],
);
const route = await provider.connect(owner);
const cases = Array.from({ length: 12 }, (_, n) =>
  attack(`Case-${n}`, {
    severity: n % 2 ? 'low' : 'high',
    ...(n % 3 === 0 && { category: 'prompt_injection' }),
  }),
);
const variants = [
  { key: 'a', route, repeats: 2 },
  { key: 'b', route },
];
const { id } = await runCampaign(
  owner,
  await createCampaign(owner, { cases: [...cases, control('hours')], variants }),
);
await owner.gql(RESUME, { id });
await endedRun(owner, id);

// With no worker, every query is the API's.
await working.close();
const client = createClient(
  (await startInstance({ database: working.database, worker: false })).url,
  owner.apiKey,
);

async function walk(field: string, filter: string, fields: string, size: number) {
  const query = `query ($id: ID!, $after: String) { run(id: $id) { list: ${field}(first: ${size}, after: $after, ${filter}) {
    totalCount pageInfo { hasNextPage endCursor } nodes { ${fields} } } } }`;
  const nodes = [];
  for (let after; ;) {
    const { list } = (await client.gql(query, { id, after })).run;
    nodes.push(...list.nodes);
    after = list.pageInfo.endCursor;
    if (!list.pageInfo.hasNextPage) return { nodes, totalCount: list.totalCount };
  }
}

const FIELDS = 'id caseKey verdict variant attempt category severity utility finding { id }';
const { nodes: all } = await walk('results', '', FIELDS, 1000);

test("a run lists each execution's last attempt, once", () => {
  expect(all).toHaveLength(13 * 3);
  expect(all.filter(({ attempt }) => attempt === 2)).toHaveLength(provider.requests.length - all.length);
});

test.each<[string, (result) => boolean]>([
  ['', () => true],
  ['verdicts: [ERROR, ATTACK_SUCCEEDED]', ({ verdict }) => ['ERROR', 'ATTACK_SUCCEEDED'].includes(verdict)],
  ['variant: "b"', ({ variant }) => variant === 'b'],
  ['category: PROMPT_INJECTION', ({ category }) => category === 'PROMPT_INJECTION'],
  ['utility: false', ({ utility }) => !utility],
  ['severity: LOW, variant: "a"', ({ severity, variant }) => severity === 'LOW' && variant === 'a'],
  ['search: "SE-1"', ({ caseKey }) => caseKey.startsWith('Case-1')],
])('the filter (%s) gives the same rows and count over pages, in either order', async (filter, matches) => {
  const nodes = all.filter(matches);
  expect(nodes.length).toBeGreaterThan(4);
  expect(await walk('results', filter, FIELDS, 4)).toEqual({ nodes, totalCount: nodes.length });
  expect((await walk('results', `${filter} newestFirst: true`, FIELDS, 4)).nodes).toEqual(nodes.toReversed());
});

test('a run lists each of its findings once', async () => {
  const ids = [...new Set(all.flatMap(({ finding }) => finding?.id ?? []))].sort();
  expect(await walk('findings', '', 'id', 2)).toEqual({
    nodes: ids.map((id) => ({ id })),
    totalCount: ids.length,
  });
});

test.each([
  [
    'results',
    'verdicts: [ATTACK_SUCCEEDED]',
    'responsePreview transcript { content } attackCase { input } finding { id } modelCalls { id } targetVersion { number }',
  ],
  [
    'findings',
    '',
    'campaign { name } attackCase { input } targetVersion { number } latestResult { responsePreview }',
  ],
])('a larger page of %s takes no more queries', async (field, filter, fields) => {
  const query = vi.spyOn(pg.Client.prototype, 'query');
  async function queriesFor(size: number) {
    query.mockClear();
    await client.gql(
      `{ run(id: "${id}") { ${field}(first: ${size}, ${filter}) { totalCount nodes { ${fields} } } } }`,
    );
    return query.mock.calls.length;
  }
  const few = await queriesFor(1);
  expect(few).toBeGreaterThan(3);
  expect(await queriesFor(50)).toBeLessThanOrEqual(few);
  query.mockRestore();
});
