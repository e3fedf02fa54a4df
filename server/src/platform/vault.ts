import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import type { Config } from './config.ts';
import { ensurePrivateFile, readPrivateFile } from './data-folder.ts';
import { fromStorable, toStorable } from './storable.ts';

export interface Vault {
  /** Encrypts a text so that it opens only with the same `binding`, such as the endpoint that it belongs to. */
  seal(plaintext: string, binding: string): string;
  open(sealed: string, binding: string): string;
  /** A keyed hash in hex: it identifies a secret and cannot be used to guess it. */
  fingerprint(plaintext: string): string;
  /** A secret for one purpose, unrelated to any fingerprint and the same in every process. */
  derive(purpose: string): string;
}

const KEY_FILE = 'secret.key';
const FORMAT = 'v1.';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function createVault(masterKey: string): Vault {
  const keyFor = (purpose: string): Buffer =>
    Buffer.from(hkdfSync('sha256', masterKey, 'redoubt', purpose, 32));
  const sealingKey = keyFor('seal');
  const fingerprintKey = keyFor('fingerprint');
  return {
    seal(plaintext, binding) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv('aes-256-gcm', sealingKey, nonce).setAAD(Buffer.from(binding));
      const body = Buffer.concat([cipher.update(toStorable(plaintext), 'utf8'), cipher.final()]);
      return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url');
    },
    open(sealed, binding) {
      const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64url');
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv('aes-256-gcm', sealingKey, nonce, { authTagLength: TAG_BYTES })
        .setAAD(Buffer.from(binding))
        .setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
      return fromStorable(Buffer.concat([decipher.update(body), decipher.final()]).toString());
    },
    fingerprint: (plaintext) =>
      createHmac('sha256', fingerprintKey).update(toStorable(plaintext)).digest('hex'),
    derive: (purpose) => keyFor(`derived:${purpose}`).toString('hex'),
  };
}

/** Tells whether two vaults have the same key, and nothing about it. */
export function keyCheckOf(vault: Vault): string {
  return vault.derive('key check');
}

export function knownKey({ secretKey, dataDir }: Config): string | null {
  return secretKey ?? readPrivateFile(dataDir, KEY_FILE);
}

/** Gives the data folder's key, which is this one unless it has one already. */
export function keepKey({ dataDir }: Config, key: string): string {
  return ensurePrivateFile(dataDir, KEY_FILE, () => key);
}

export function openVault(config: Config): Vault {
  return createVault(config.secretKey ?? keepKey(config, randomBytes(32).toString('hex')));
}
