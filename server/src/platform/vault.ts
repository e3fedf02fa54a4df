export interface Vault {
  /** Encrypts a text so that it opens only with the same `binding`, such as the endpoint that it belongs to. */
  seal(plaintext: string, binding: string): string;
  open(sealed: string, binding: string): string;
  /** A keyed hash in hex: it identifies a secret and cannot be used to guess it. */
  fingerprint(plaintext: string): string;
}
