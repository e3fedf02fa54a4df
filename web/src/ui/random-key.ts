/** For an idempotency key. `crypto.randomUUID` is missing on a page served over plain HTTP. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
