import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDatasetFile } from '../../../server/src/engine/datasets/read-file.ts';
import { parseEntry } from '../../../server/src/engine/datasets/validate.ts';
import { datasetAsCsv, datasetAsJsonLines } from '../../../server/src/engine/datasets/write-file.ts';
import { hashJson } from '../../../server/src/platform/hash.ts';

const read = (name: string, content: string, defaults?: object[]) =>
  readDatasetFile({ name, content }, defaults);
const entriesIn = (name: string, content: string) => read(name, content).accepted.map(({ entry }) => entry);

it('reads the same entry from a spreadsheet, JSON Lines and YAML', () => {
  const entry = {
    key: '7',
    variables: { input: 'When; exactly?', Shop_name: 'Larkspur' },
    assertions: [
      { type: 'contains', value: '9' },
      { type: 'judge', value: 'relevance', threshold: 80 },
    ],
    metadata: { topic: 'hours' },
  };
  const sheet =
    '\uFEFFOpening hours\r\n\r\nKey;Input;Shop name;Contains;Judge;metadata.topic\r\n7;"When; exactly?";Larkspur;9;relevance;hours\r\n';
  const flat = { key: 7, ...entry.variables, contains: 9, judge: 'relevance', metadata: entry.metadata };
  expect(entriesIn('a.CSV', sheet)).toEqual([entry]);
  expect(entriesIn('a.jsonl', JSON.stringify(flat))).toEqual([entry]);
  expect(entriesIn('a.yaml', `entries: [${JSON.stringify(entry)}]`)).toEqual([entry]);
});

it('names each rejected row and its cause, and keeps the others', () => {
  const rows = [
    { key: 'a', input: 'x', contains: 'y' },
    { key: 'a', input: 'z', contains: 'y' },
    { input: 'x' },
    { contains: 'y' },
    { input: 'x', regex: '(' },
    { input: 'x', assertions: [{ type: 'json_field', path: '$[', value: 1 }] },
    { input: ['x'], contains: 'y' },
    [],
  ];
  const { accepted, rejected } = read(
    'a.jsonl',
    [...rows.map((row) => JSON.stringify(row)), '', '{'].join('\n'),
  );
  expect(accepted.map(({ row }) => row)).toEqual([1]);
  expect(rejected.map(({ row, reason }) => `${row} ${reason}`)).toEqual(
    [
      /^2 key: .* row 1/,
      /^3 assertions/,
      /^4 variables/,
      /^5 assertions\[0].value/,
      /^6 assertions\[0].path/,
      /^7 variables.input/,
      /^8 An entry/,
      /^10 .*JSON/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

it('gives default assertions only to rows that have none', () => {
  const { accepted } = read('a.csv', 'input,contains\nOne,\nTwo,2', [{ type: 'judge', value: 'relevance' }]);
  expect(accepted.map(({ entry }) => entry.assertions.map(({ type }) => type))).toEqual([
    ['judge'],
    ['contains'],
  ]);
});

it('refuses an unknown format, an empty file and one entry too many', () => {
  const lines = (count: number) =>
    `input,contains\n${Array.from({ length: count }, (_, n) => `${n},a`).join('\n')}`;
  expect(() => read('a.xlsx', 'x')).toThrow('ends in .csv');
  expect(() => read('a.jsonl', '\n')).toThrow('no entries');
  expect(() => read('a.jsonl', '[\n{}\n]')).toThrow('JSON list');
  expect(read('a.csv', lines(10_000)).accepted).toHaveLength(10_000);
  expect(() => read('a.csv', lines(10_001))).toThrow('10,000');
});

it('exports files that hold no formula and read back to the same hashes', () => {
  const pieces = fc.constantFrom(
    '=1+1',
    '-',
    '+',
    '@',
    "'",
    '"',
    ',',
    ';',
    '|',
    '\t',
    '\r',
    '\n',
    ' ',
    '\0',
    '\ud800',
    '\uFEFF',
    'key',
    'input',
    '7',
    '語',
  );
  const text = fc.array(pieces, { maxLength: 5 }).map((parts) => parts.join(''));
  const entry = fc.record({
    key: text,
    variables: fc.dictionary(
      fc.constantFrom('input', 'Input', 'key', 'judge', 'escaped', '__expected', 'city', 'City', '_', '1'),
      text,
      { minKeys: 1 },
    ),
    assertions: text.map((value) => [{ type: 'contains', value: `${value}x` }]),
    metadata: fc.dictionary(text, fc.oneof(text, fc.integer(), fc.constant(null)), { maxKeys: 2 }),
  });
  fc.assert(
    fc.property(fc.array(entry, { minLength: 1, maxLength: 4 }), (given) => {
      const entries = given.map((each, index) => parseEntry({ ...each, key: `${each.key}${index}` }));
      const csv = datasetAsCsv(entries);
      expect(
        parse(csv, { bom: true })
          .flat()
          .filter((cell) => /^(\s*[=+\-@]|[\t\r])/.test(cell)),
      ).toEqual([]);
      expect(entriesIn('a.csv', csv).map(hashJson)).toEqual(entries.map(hashJson));
      expect(entriesIn('a.jsonl', datasetAsJsonLines(entries)).map(hashJson)).toEqual(entries.map(hashJson));
    }),
    { numRuns: 300 },
  );
});
