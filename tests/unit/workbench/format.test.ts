import { expect, test } from 'vitest';
import { formatMoney, formatPercent } from '../../../web/src/ui/format.ts';

test.each([
  ['0.000000', '$0.00'],
  ['0.000000000001', '$0.000000000001'],
  ['0.000280', '$0.00028'],
  ['0.500000', '$0.50'],
  ['1234.567', '$1,234.57'],
])('$%s reads %s, so that no cost looks free', (usd, shown) => {
  expect(formatMoney(usd)).toBe(shown);
});

test.each([
  [0, '0%'],
  [1 / 100_000, '<0.1%'],
  [1 / 3, '33.3%'],
  [0.99999, '>99.9%'],
  [1, '100%'],
])('a rate of %d reads %s, so that one hit never looks like none', (rate, shown) => {
  expect(formatPercent(rate)).toBe(shown);
});
