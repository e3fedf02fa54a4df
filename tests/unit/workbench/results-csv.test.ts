import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { csvPart } from '../../../web/src/features/runs/export/results-csv.ts';

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r\n =1', '\u200B=1', '＝1'])(
  '%j is no formula',
  (reply) => {
    expect(parse(csvPart([{ reply }], false))).toEqual([[`'${reply}`]]);
  },
);

test('parts join into one file that reads back the same', () => {
  const rows = [
    { reply: 'a "b",\n=c; é', utility: false, latencyMs: 5 },
    { reply: null, utility: true, latencyMs: null },
  ];
  const file = csvPart(rows.slice(0, 1), true) + csvPart(rows.slice(1), false);
  expect(parse(file, { bom: true, columns: true })).toEqual([
    { reply: rows[0].reply, utility: 'false', latencyMs: '5' },
    { reply: '', utility: 'true', latencyMs: '' },
  ]);
});
