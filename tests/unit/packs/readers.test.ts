import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../server/src/engine/files/document.ts';
import { parseJsonLine, splitJsonLines } from '../../../server/src/engine/files/json-lines.ts';
import { readTable } from '../../../server/src/engine/files/table.ts';
import { decodeText, MAX_FILE_BYTES } from '../../../server/src/engine/files/text.ts';

const SEEDED = { seed: 11, numRuns: 200 };

describe('a document', () => {
  it('agrees with JSON.parse on any JSON, and so do JSON Lines', () => {
    fc.assert(
      fc.property(
        fc.jsonValue({ stringUnit: 'binary' }),
        fc.constantFrom('', '  ', '\t'),
        (value, indent) => {
          const text = JSON.stringify([value], null, indent);
          expect(readDocument(text)).toEqual(JSON.parse(text));
          const lines = splitJsonLines(`\r\n${JSON.stringify([value])}\r\n`);
          expect(lines.map((each) => [each.line, parseJsonLine(each)])).toEqual([[2, JSON.parse(text)]]);
        },
      ),
      SEEDED,
    );
  });

  it('resolves aliases and merges, and can keep numbers as they were typed', () => {
    const text = 'base: &b { a: 007, b: 1.10, c: 5 }\nuse: { <<: *b, c: 6 }';
    expect(readDocument(text)).toMatchObject({ use: { a: 7, b: 1.1, c: 6 } });
    expect(readDocument(text, { asTyped: true })).toMatchObject({ use: { a: '007', b: '1.10', c: 6 } });
  });

  const multiplying = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  it.each([
    ['a: 1\nb: [2\nc: 3', /^line 3/],
    ['a: 1\n\na: 2', /^line 3: The key "a" appears twice/],
    ['a: !important text', /^line 1.*needs quotes/],
    ['```yaml\na: 1\n```', /Markdown fence/],
    ['a: &a [*a]', /no anchor before it/],
    ['a: 1\n---\nb: 2', /second document/],
    ['['.repeat(100_000), /nested more than 64/],
    [['a0: &a0 x', ...multiplying].join('\n'), /more than 1,000,000 values/],
    [`a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(600)}]`, /expand to too much text/],
    [`a: &a x\nb: [${'*a, '.repeat(100_001)}]`, /more than 100,000 aliases/],
    [' '.repeat(MAX_FILE_BYTES + 1), /over the limit/],
  ])('refuses mistake %#', (text, message) => {
    expect(() => readDocument(text)).toThrow(message);
  });
});

describe('a table', () => {
  it('gives back any cells, however a spreadsheet saves them', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'aé1 ,;\t|"\n') }).map((text) => `${text.trim()}x`);
    const form = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t'),
      ending: fc.constantFrom('\n', '\r\n'),
      bom: fc.boolean(),
      quoted: fc.boolean(),
      title: fc.constantFrom(
        [],
        [
          ['Report, final; really', ''],
          ['', ''],
        ],
      ),
    });
    fc.assert(
      fc.property(fc.array(fc.tuple(cell, cell)), form, (rows, { ending, title, ...options }) => {
        const text = stringify([...title, ['Case Key', 'INPUT'], ...rows, ['', '']], options);
        expect(readTable(text.replaceAll('\n', ending), ['caseKey', 'input']).rows).toEqual(
          rows.map(([caseKey, input], index) => ({
            row: title.length + index + 2,
            cells: { caseKey, input },
          })),
        );
      }),
      SEEDED,
    );
  });

  it('keeps the place of an empty cell between tabs', () => {
    expect(readTable('a\tb\tc\n\t\t3\n', ['a']).rows).toEqual([{ row: 2, cells: { c: '3' } }]);
  });

  it.each([
    ['a,b\n1,2\n"open,3\n4,5\n', /^row 3: A cell that starts with a quote/],
    ['a,b\n1,two, three\n', /^row 2: Column 3 has a value but no header/],
    ['a,A\n1,2\n', /"a" appears twice/],
    ['x,y\n1,2\n', /No header row/],
  ])('refuses %j', (text, message) => {
    expect(() => readTable(text, ['a', 'b'])).toThrow(message);
  });
});

it('says so when bytes are not UTF-8', () => {
  expect(() => decodeText(Buffer.from('café', 'latin1'), 'pack.csv')).toThrow(/pack.csv: .*not UTF-8/);
});
