import { folded } from '../text/fold.ts';
import type { View } from '../text/view.ts';

/** A text as written or with one encoding undone, ready to be searched for any secret. */
export interface Reading extends View {
  encoding: string | null;
  letters: View;
}

export function readingsOf(text: string): Reading[] {
  return [{ text, source: (range) => range, encoding: null, letters: folded(text) }];
}
