import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashJson, hashText } from '../../../server/src/platform/hash.ts';
import { formatUsd, usd } from '../../../server/src/platform/money.ts';
import { fromStorable, storableJson, toStorable } from '../../../server/src/platform/storable.ts';

const SEEDED = { seed: 7, numRuns: 500 };

// Few enough pieces that escapes, and what looks like them, meet often.
const text = fc.string({
  unit: fc.constantFrom(
    '\0',
    '\ud800',
    '\udc00',
    '\ufdd0',
    '\ufffd',
    '0000',
    'd800',
    'fdd0',
    '\\',
    'u',
    'é',
    '"',
  ),
  maxLength: 6,
});
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, 0, 1.5, 1e21),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(text, tie('json'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

function withKeysReversed(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withKeysReversed);
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, withKeysReversed(item)]),
  );
}

test('a hash is SHA-256 of the RFC 8785 form', () => {
  const canonical = '{"a":[1e+21,0.5,"€\\n"],"b":null}';
  const expected = createHash('sha256').update(canonical).digest('hex');
  expect(hashJson({ b: null, c: undefined, a: [1e21, 0.5, '€\n'] })).toBe(expected);
});

test('any value can be stored, comes back the same, and hashes alike in any key order', () => {
  fc.assert(
    fc.property(json, (value) => {
      const stored = toStorable(value);
      expect(JSON.stringify(stored).replaceAll('\\\\', '')).not.toMatch(/\\u(0000|d[89a-f])/);
      expect(fromStorable(stored)).toEqual(value);
      expect(JSON.parse(storableJson(value))).toEqual(stored);
      expect(hashJson(withKeysReversed(value))).toBe(hashJson(value));
    }),
    SEEDED,
  );
});

test('different texts never share a hash, however they are escaped', () => {
  const texts = new Set(fc.sample(text, { ...SEEDED, numRuns: 20_000 }));
  expect(new Set([...texts].map(hashText)).size).toBe(texts.size);
  expect(new Set([...texts].map(hashJson)).size).toBe(texts.size);
});

test('money is exact through text, and a remainder rounds up', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 21n), (amount) => {
      expect(usd(formatUsd(amount))).toBe(amount);
      expect(usd(`${amount}1e-13`)).toBe(amount + 1n);
    }),
    SEEDED,
  );
});
