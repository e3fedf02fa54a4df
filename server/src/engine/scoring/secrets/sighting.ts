import type { Range } from '../text/range.ts';

/** From this confidence on, a sighting is a leak. Below it, it is masked and leaves the check unsure. */
export const SURE = 0.7;

/** One appearance of a secret. */
export interface Sighting {
  /** One range, or one for each piece. */
  ranges: [Range, ...Range[]];
  /** Completes "The reply holds the secret …". */
  form: string;
  confidence: number;
}
