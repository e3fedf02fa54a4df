import { expect, test } from 'vitest';
import { loadConfig } from '../../../server/src/platform/config.ts';
import { misspellings } from '../../../server/src/platform/environment.ts';
import { createLog } from '../../../server/src/platform/log.ts';
import { createVault } from '../../../server/src/platform/vault.ts';

test.each([
  ['REDOUBT_PORT', 'eighty', 'must be a whole number'],
  ['REDOUBT_SECRET_KEY', 'too-short', 'openssl rand'],
  ['DATABASE_URL', 'mysql://user:hunter2@host/db', 'postgresql://'],
  ['REDIS_URL', 'localhost', 'redis://'],
  ['REDOUBT_OUTBOUND_ALLOW', 'models.example', 'CIDR'],
  ['REDOUBT_LOG_LEVEL', 'verbose', 'debug, info'],
  ['REDOUBT_PUBLIC_URL', 'https://example.com/tools', 'no path'],
  ['REDOUBT_METRICS_TOKEN', 'short', 'openssl rand'],
  ['REDOUBT_OIDC_ISSUER', 'http://login.example', 'https'],
  ['REDOUBT_OIDC_DEFAULT_ROLE', 'owner', 'viewer, member'],
])('a bad %s is named, with what to change and without its value', (name, value, advice) => {
  expect(() => loadConfig({ [name]: value })).toThrow(new RegExp(`^${name}: (?!.*${value}).*${advice}`));
});

test('a setting that needs another says so, and a misspelt one is noticed', () => {
  expect(() => loadConfig({ REDOUBT_OIDC_ISSUER: 'https://login.example' })).toThrow(
    /^REDOUBT_OIDC_CLIENT_ID: is required/,
  );
  expect(
    misspellings({ REDOUBT_SECRETKEY: '', REDOUBT_DATABASE_URL: '', REDOUBT_URL: '', REDOUBT_PORT: '' }),
  ).toEqual([
    'REDOUBT_SECRETKEY is not a setting. Did you mean REDOUBT_SECRET_KEY?',
    'REDOUBT_DATABASE_URL is not a setting. Did you mean DATABASE_URL?',
  ]);
});

test('a server is local only if both its address and its public name are', () => {
  expect(loadConfig({ DATABASE_URL: '' }).isLocal).toBe(true);
  expect(loadConfig({ REDOUBT_HOST: '::1' })).toMatchObject({
    isLocal: true,
    publicUrl: 'http://[::1]:4000',
  });
  expect(loadConfig({ REDOUBT_HOST: '0.0.0.0' }).isLocal).toBe(false);
  expect(loadConfig({ REDOUBT_PUBLIC_URL: 'https://redoubt.example.com' }).isLocal).toBe(false);
});

test('a sealed text opens only with its key and its binding', () => {
  const [vault, other] = [createVault('one'), createVault('two')];
  const text = 'a\0b\ud800';
  const sealed = vault.seal(text, 'here');
  expect(vault.open(sealed, 'here')).toBe(text);
  expect(vault.seal(text, 'here')).not.toBe(sealed);
  expect(() => vault.open(sealed, 'there')).toThrow();
  expect(() => other.open(sealed, 'here')).toThrow();
  expect(vault.fingerprint(text)).toBe(createVault('one').fingerprint(text));
  expect(vault.fingerprint(text)).not.toBe(other.fingerprint(text));
});

test('the log leaves out what a driver attaches to an error', () => {
  const lines: string[] = [];
  const err = Object.assign(new Error('failed'), { detail: 'row (sk-one)' });
  createLog('info', { write: (line) => lines.push(line) }).error(
    { err, request: { apiKey: 'sk-two' } },
    'Oops.',
  );
  expect(JSON.parse(lines.join('')).err.message).toBe('failed');
  expect(lines.join('')).not.toContain('sk-');
});
