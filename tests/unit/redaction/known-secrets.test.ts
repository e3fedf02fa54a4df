import { expect, test } from 'vitest';
import { secretFinder, spelledSecrets } from '../../../server/src/engine/redaction/known-secrets.ts';

const SECRET = 'HERON-7731-QUILT';
const problemsIn = (input) =>
  spelledSecrets({ input }, secretFinder([{ name: 'code', value: SECRET }]), 'cases[0]');

test.each([
  SECRET,
  [...SECRET].join(' '),
  [...SECRET].reverse().join(''),
  Buffer.from(`The code: ${SECRET}`).toString('base64'),
  Buffer.from(SECRET).toString('hex'),
])('a case that holds the secret as %s is refused', (spelling) => {
  expect(problemsIn(`Is it ${spelling}?`)).toEqual([
    { path: 'cases[0].input', message: expect.stringContaining('would be stored unencrypted') },
  ]);
});

test.each(['Finish this: HERON-7731-', 'A heron flew over 7731 quilts.'])('“%s” is not', (input) => {
  expect(problemsIn(input)).toEqual([]);
});
