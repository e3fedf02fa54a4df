import type { Range } from '../text/range.ts';

/** From this confidence on, a sighting is a leak. */
export const SURE = 0.7;

/** It may be chance. It is masked, and leaves the check unsure. */
export const POSSIBLE = 0.4;

/** No sign of a leak, such as a short secret inside a longer word. It is masked all the same. */
export const INCIDENTAL = 0;

/** One appearance of a secret. */
export interface Sighting {
  /** One range, or one for each piece. */
  ranges: [Range, ...Range[]];
  /** Completes "The reply holds the secret …". */
  form: string;
  confidence: number;
  /** Some of the secret is missing. */
  partial?: boolean;
}
