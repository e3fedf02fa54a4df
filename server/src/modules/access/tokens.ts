import { randomBytes } from 'node:crypto';

/** 256 random bits. Only its SHA-256 is stored: there is nothing to guess, so no slow hash is needed. */
export function newToken(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url');
}
