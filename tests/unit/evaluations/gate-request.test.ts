import { expect, test } from 'vitest';
import { readRequest } from '../../../server/src/cli/gate/request.ts';
import { readPolicyFile } from '../../../server/src/engine/policies/read-file.ts';
import { packagePath } from '../../../server/src/platform/package.ts';

test('a policy reads the same however it is typed', () => {
  const rules = [{ type: 'group_pass_rate', key: 'tier', value: '007', minPercent: 99.5 }];
  for (const text of [
    JSON.stringify({ rules }),
    'rules:\n  - { type: group_pass_rate, key: tier, value: 007, minPercent: 99.50 }',
    '\uFEFFdescription:\r\nrules:\r\n  - type: GROUP_PASS_RATE\r\n    key: tier\r\n    value: "007"\r\n    minPercent: 99.5%\r\n',
  ]) {
    expect(readPolicyFile(text)).toEqual({ rules });
  }
});

test.each([
  ['rules: [{ type: pass_rate, minPercnt: 5 }]', 'Did you mean "minPercent"?'],
  ['rules: [{ type: pass_rate, minPercent: "" }]', 'rules[0].minPercent'],
  ['rules: [{ type: golden_cases }]', 'rules[0].type'],
  ['', 'rules: is required'],
  ['rules: []', 'add at least one rule'],
])('the policy %s is refused', (text, message) => {
  expect(() => readPolicyFile(text)).toThrow(message);
});

test('a flag wins over the scan file', async () => {
  const options = { format: 'table', scan: packagePath('examples/ci/scan.yaml'), maxCost: '0.25' } as const;
  expect((await readRequest('release', options)).choices).toEqual({
    budget: { maxCostUsd: '0.250000', concurrency: 2 },
    maxOutputTokens: 200,
    temperature: 0,
  });
});

test.each([
  [{ maxCost: '1' }, 'Give --scan FILE or --target NAME.'],
  [{ target: 'shop' }, '--max-cost: is required'],
  [{ target: 'shop', maxCost: 'free' }, '--max-cost: must be an amount'],
  [{ target: 'shop', maxCost: '1', repeats: '1.5' }, '--repeats: must be a whole number'],
  [{ target: 'shop', maxCost: '1', temperature: '' }, '--temperature: must be a number'],
  [{ target: 'shop', maxCost: '1', policy: 'missing.yaml' }, 'missing.yaml: The file cannot be read'],
])('the flags %j are refused before anything is stored', async (flags, message) => {
  await expect(readRequest('release', { format: 'table', ...flags })).rejects.toThrow(message);
});
