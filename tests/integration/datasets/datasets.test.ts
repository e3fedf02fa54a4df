import { expect, onTestFinished, test, vi } from 'vitest';
import { startInstance } from '../../testkit/index.ts';

const instance = await startInstance();
const { member } = await instance.organization();

const VERSION = 'id number contentHash entryCount entries { nodes { key variables assertions metadata } }';
const CREATE = `mutation ($input: CreateDatasetInput!) { createDataset(input: $input) { id latestVersion { ${VERSION} } } }`;
const EDIT = `mutation ($input: EditDatasetInput!) { editDataset(input: $input) { ${VERSION} } }`;
const IMPORT = `mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { ${VERSION} } }`;

const entry = (key: string, input = `About ${key}?`) => ({
  key,
  variables: { input },
  assertions: [{ type: 'contains', value: key }],
  metadata: {},
});
const create = async (name: string, ...entries: object[]) =>
  (await member.gql(CREATE, { input: { name, entries } })).createDataset;
const edit = async (datasetId: string, changes: object) =>
  (await member.gql(EDIT, { input: { datasetId, ...changes } })).editDataset;
const bring = async (input: object) => (await member.gql(IMPORT, { input })).importDataset;
const read = async (id: string, fields: string) =>
  (await member.gql(`query ($id: ID!) { datasetVersion(id: $id) { ${fields} } }`, { id })).datasetVersion;
const keysOf = (version) => version.entries.nodes.map(({ key }) => key);

test('an edit makes a new version and leaves the old one as it was', async () => {
  const { id, latestVersion: first } = await create('edited', entry('a'), entry('b'), entry('c'));
  const second = await edit(id, {
    add: [entry('d')],
    replace: [{ key: 'a', entry: entry('z') }],
    remove: ['b'],
  });
  expect([second.number, ...keysOf(second)]).toEqual([2, 'z', 'c', 'd']);
  expect(await read(first.id, VERSION)).toEqual(first);
  expect(await edit(id, { replace: [{ key: 'z', entry: entry('z') }] })).toEqual(second);
  expect(
    await member.error(EDIT, { input: { datasetId: id, baseVersionId: first.id, remove: ['c'] } }),
  ).toMatchObject({ code: 'CONFLICT' });
  expect(await member.error(CREATE, { input: { name: 'edited' } })).toMatchObject({ code: 'CONFLICT' });
});

test('undoing an edit gives a new latest version with the earlier hash', async () => {
  const { id, latestVersion } = await create('undone');
  await edit(id, { add: [entry('a')] });
  expect(await edit(id, { remove: ['a'] })).toMatchObject({
    number: 3,
    entryCount: 0,
    contentHash: latestVersion.contentHash,
  });
});

test('edits that race all take effect', async () => {
  const { id } = await create('raced');
  const versions = await Promise.all(['a', 'b', 'c'].map((key) => edit(id, { add: [entry(key)] })));
  expect(versions.map(({ entryCount }) => entryCount).sort()).toEqual([1, 2, 3]);
});

test('a bad edit names its cause and stores nothing', async () => {
  const { id } = await create('guarded', entry('a'));
  const judge = { type: 'judge', value: 'safety', model: { connectionId: 'elsewhere', model: 'm' } };
  for (const [changes, cause] of [
    [{}, 'Give entries'],
    [{ add: [entry('a')] }, 'the key "a"'],
    [{ remove: ['b'] }, 'No entry has the key "b"'],
    [{ remove: ['a'], replace: [{ key: 'a', entry: entry('a') }] }, 'only once'],
    [
      { add: [{ ...entry('b'), assertions: [{ type: 'regex', value: '(?=x)' }] }] },
      'add[0].assertions[0].value',
    ],
    [{ add: [{ ...entry('b'), metdata: {} }] }, 'Did you mean "metadata"'],
    [{ add: [{ ...entry('b'), assertions: [judge] }] }, 'Connection not found'],
  ] as const) {
    expect((await member.error(EDIT, { input: { datasetId: id, ...changes } })).message).toContain(cause);
  }
  expect(await instance.sql('SELECT number FROM artifact_versions WHERE "artifactId" = $1', [id])).toEqual([
    { number: 1 },
  ]);
});

test('a file is previewed, refused for one bad row unless told otherwise, and merged by key', async () => {
  const { id: datasetId } = await create('merged', entry('a'), entry('b'));
  const file = { name: 'more.csv', content: 'key,input,contains\nc,Third?,3\nd,Fourth?,\na,First?,1' };
  const preview =
    'query ($file: DatasetFileInput!) { previewDatasetImport(file: $file) { accepted { row } rejected { row reason } } }';
  expect((await member.gql(preview, { file })).previewDatasetImport).toEqual({
    accepted: [{ row: 2 }, { row: 4 }],
    rejected: [{ row: 3, reason: expect.stringContaining('assertions') }],
  });
  expect(await member.error(IMPORT, { input: { datasetId, file } })).toMatchObject({
    problems: [{ path: 'row 3' }],
  });

  const merged = await bring({ datasetId, file, skipRejected: true });
  expect([merged.number, merged.entries.nodes[0].variables.input, ...keysOf(merged)]).toEqual([
    2,
    'First?',
    'a',
    'b',
    'c',
  ]);
  const defaultAssertions = [{ type: 'judge', value: 'relevance' }];
  expect(keysOf(await bring({ datasetId, file: { ...file, defaultAssertions }, replaceAll: true }))).toEqual([
    'c',
    'd',
    'a',
  ]);
});

test.each(['CSV', 'JSONL'])(
  'a %s export imports to the same hash, whatever its text holds',
  async (format) => {
    const odd = {
      ...entry('=cmd', '@SUM(1)\r\n\0\ud800'),
      assertions: [{ type: 'json_field', path: 'a', value: null }],
      metadata: { note: null },
    };
    const { latestVersion } = await create(`odd ${format}`, odd, entry('plain'));
    expect(latestVersion.entries.nodes[0]).toEqual(odd);
    const { content } = await read(latestVersion.id, `content: export(format: ${format})`);
    const copy = await bring({ name: `copy ${format}`, file: { name: `odd.${format}`, content } });
    expect(copy.contentHash).toBe(latestVersion.contentHash);
  },
);

test('entries are searched by key and input, literally', async () => {
  const { latestVersion } = await create(
    'searched',
    entry('sale', 'Is it 10% OFF?'),
    entry('hours'),
    entry('off-road'),
  );
  const search = async (text: string) =>
    keysOf(await read(latestVersion.id, `entries(search: "${text}") { nodes { key } }`));
  expect([await search('off'), await search('%')]).toEqual([['sale', 'off-road'], ['sale']]);
});

test('a dataset holds 10,000 entries and no more', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warn.mockRestore());
  const content = `input,contains\n${Array.from({ length: 10_000 }, (_, n) => `${n},a`).join('\n')}`;
  expect(await bring({ name: 'full', file: { name: 'full.csv', content } })).toMatchObject({
    entryCount: 10_000,
  });
  expect(warn).not.toHaveBeenCalled();
  const input = { name: 'full', file: { name: 'one.csv', content: 'input,contains\nmore,a' } };
  expect((await member.error(IMPORT, { input })).message).toContain('10,000');
});

test.each([
  `UPDATE dataset_entries SET key = 'other'`,
  'DELETE FROM dataset_entries',
  `INSERT INTO dataset_entries SELECT 'late', "organizationId", "datasetVersionId", 99999, 'late', content, "contentHash" FROM dataset_entries LIMIT 1`,
])('PostgreSQL refuses to change a version (%#)', async (statement) => {
  await create(`fixed ${statement.length}`, entry('a'));
  await expect(instance.sql(statement)).rejects.toMatchObject({ code: 'RD001' });
});
