import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { toStorable } from './storable.ts';

/** SHA-256 of the text's UTF-8 bytes, in hex. */
export function hashText(text: string): string {
  return hash('sha256', toStorable(text));
}

/** SHA-256 of the value's RFC 8785 form, in hex. Keys whose value is `undefined` do not count. */
export function hashJson(value: unknown): string {
  return hash('sha256', canonicalize(toStorable(value)) ?? 'null');
}
