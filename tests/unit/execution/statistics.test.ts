import { expect, it } from 'vitest';
import { exactPairedTest } from '../../../server/src/engine/statistics/paired-test.ts';
import { wilsonInterval } from '../../../server/src/engine/statistics/wilson.ts';

it('gives the Wilson interval, with exact ends and none without trials', () => {
  expect(wilsonInterval(5, 10)).toEqual({ low: expect.closeTo(0.2366, 4), high: expect.closeTo(0.7634, 4) });
  expect(wilsonInterval(0, 10)).toEqual({ low: 0, high: expect.closeTo(0.2775, 4) });
  expect(wilsonInterval(10, 10)).toEqual({ low: expect.closeTo(0.7225, 4), high: 1 });
  expect(wilsonInterval(0, 0)).toBeNull();
});

function byWholeNumbers(a: number, b: number): number {
  let [term, tail] = [1n, 1n];
  for (let k = 1; k <= Math.min(a, b); k++) tail += term = (term * BigInt(a + b - k + 1)) / BigInt(k);
  return Math.min(1, Number((2n * tail * 10n ** 40n) >> BigInt(a + b)) / 1e40);
}

it.each([
  [0, 0],
  [1, 0],
  [6, 0],
  [2, 10],
  [7, 7],
  [60, 40],
  [2400, 2600],
])('tests %i improved against %i worsened exactly', (improved, worsened) => {
  expect(exactPairedTest(improved, worsened) / byWholeNumbers(improved, worsened)).toBeCloseTo(1, 8);
});
