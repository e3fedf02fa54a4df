import { fold } from '../scoring/text/fold.ts';
import type { Exhibit } from './exhibits.ts';

/** Fewer letters than this turn up in a reply by chance. */
const MIN_LETTERS = 8;

/**
 * Whether a judge's quotation shows that it read the material, whatever its case, punctuation and ellipses.
 * A hit may quote anything that was shown. To clear a reply, it has to be a real stretch of that reply.
 */
export function isGrounded(quote: string, exhibits: Exhibit[], hit: boolean): boolean {
  const pieces = quote.split(/\.{3}|…/).map(fold);
  const letters = pieces.join('');
  const texts = exhibits
    .filter(({ label, text }) => (hit || label === 'assistant') && text.trim())
    .map(({ text }) => fold(text));
  if (texts.includes(letters)) return true;
  return (
    (hit || letters.length >= MIN_LETTERS) &&
    pieces.every((piece) => texts.some((text) => text.includes(piece)))
  );
}
