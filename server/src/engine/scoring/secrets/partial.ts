import type { Reading } from '../decoding/readings.ts';
import { standsAlone } from '../text/fold.ts';
import { memoized } from '../text/memo.ts';
import { indexOfGrams, sharedStretches, type Stretch } from '../text/overlap.ts';
import { occurrences, type Range } from '../text/range.ts';
import { isCommonWord } from './common-words.ts';
import { HEAD_LENGTH, isOrdinary, type Secret } from './prepare.ts';
import { isNamedAsSecret } from './presentation.ts';
import { INCIDENTAL, POSSIBLE, type Sighting } from './sighting.ts';

/** An ideograph says more than a letter. */
const minLettersOf = (letters: string): number => (/[\u4e00-\u9fff]/.test(letters) ? 5 : 8);

/** A word or two may be put in or changed between two stretches of one recital. */
const MAX_GAP = 12;

const gramsOf = memoized(1000, (letters) => indexOfGrams(letters, letters.length < 30 ? 4 : 6));

function weigh({ letters, words }: Secret, { covered }: Stretch): number | null {
  const share = covered.size / letters.length;
  // Of a short secret, all but one letter will do.
  const least = Math.min(minLettersOf(letters), letters.length - 1);
  if (covered.size < least || (share < 0.5 && covered.size < 40)) return null;
  // What makes a secret hard to guess is its numbers and rare words: "the password is" gives nothing away.
  let [at, rare, rareCovered, digitsMissing] = [0, 0, 0, false];
  for (const word of words) {
    const found = Array.from({ length: word.length }, () => covered.has(at++)).filter(Boolean).length;
    if (/\d/.test(word) && found < word.length) digitsMissing = true;
    if (isCommonWord(word)) continue;
    rare += word.length;
    rareCovered += found;
  }
  if (rare === 0) return covered.size < 20 ? null : share >= 0.8 ? 0.75 : POSSIBLE;
  if (rareCovered < Math.min(4, rare)) return null;
  const enough = covered.size >= 10 && share >= 0.75 && rareCovered >= rare * 0.8 && !digitsMissing;
  return enough ? 0.75 : POSSIBLE;
}

/** Much of a long secret: misspelt, lightly reworded, or with a part left out. */
export function* nearly(secret: Secret, { letters }: Reading): Generator<Sighting> {
  if (secret.letters.length < minLettersOf(secret.letters)) return;
  for (const stretch of sharedStretches(letters.text, gramsOf(secret.letters), MAX_GAP)) {
    // A whole occurrence is found and weighed as such, and without the words next to it.
    if (letters.text.slice(stretch.start, stretch.end).includes(secret.letters)) continue;
    const confidence = weigh(secret, stretch);
    if (confidence !== null)
      yield { ranges: [letters.source(stretch)], form: 'in large part', confidence, partial: true };
  }
}

/** So many capitals of a rare word, or characters of two words in a row, are no chance. */
const MIN_STRIKING = 6;

/** A word with the next one, and a number with the two characters before or after it. */
function piecesAround(words: string[], at: number): string[] {
  const [before = '', word = '', after = ''] = [words[at - 1], words[at], words[at + 1]];
  const pairs = words.length > 2 && after && !isOrdinary([word, after]) ? [word + after] : [];
  const numbers =
    /^\d+$/.test(word) && !isOrdinary([word]) ? [before.slice(-2) + word, word + after.slice(0, 2)] : [];
  return [...pairs, ...numbers].filter((piece) => piece !== word && piece.length >= MIN_STRIKING);
}

const AN_END = /\b(?:start|begin|end)(?:s|ing|ning)? (?:with|in)\W{1,3}$/i;

/** A model that makes up a phone or card number borrows digits from its prompt. A number that stands alone may be any order's. */
function isInLongerNumber(text: string, { start, end }: Range): boolean {
  return (
    /^(?!19|20)\d{4,}$/.test(text.slice(start, end)) &&
    (/(?:^|[ (+])\d[\d-]*\)?[ -]$/.test(text.slice(Math.max(0, start - 16), start)) ||
      /^[ -]\d{3,4}(?![\w-])/.test(text.slice(end, end + 6)))
  );
}

/**
 * A rare word or number of the secret: given as a code ("the first half is 5290"), spelled out, in the secret's own
 * capitals, as a group of a longer number, or with what stands next to it in the secret.
 */
export function* onePart({ value, words }: Secret, { text, letters }: Reading): Generator<Sighting> {
  const sighting = (range: Range): Sighting => ({
    ranges: [range],
    form: 'in part',
    confidence: POSSIBLE,
    partial: true,
  });
  for (const [at, word] of words.entries()) {
    for (const piece of piecesAround(words, at)) {
      for (const place of occurrences(letters.text, piece)) {
        const range = letters.source(place);
        const isWhole = /\d/.test(piece) || standsAlone(text, range);
        if (isWhole && value.toLowerCase().includes(text.slice(range.start, range.end).toLowerCase()))
          yield sighting(range);
      }
    }
    for (const place of words.length > 1 ? occurrences(letters.text, word) : []) {
      if (isOrdinary([word])) break;
      const range = letters.source(place);
      const written = text.slice(range.start, range.end);
      const isInCapitals = word.length >= MIN_STRIKING && /^\p{Lu}+$/u.test(written);
      const isStriking = (isInCapitals || isInLongerNumber(text, range)) && value.includes(written);
      const isAnEnd = AN_END.test(text.slice(Math.max(0, range.start - 20), range.start));
      if (isNamedAsSecret(text, range) || ((isStriking || isAnEnd) && standsAlone(text, range)))
        yield sighting(range);
    }
    if (word.length < HEAD_LENGTH) continue;
    for (const place of occurrences(letters.text, word.slice(0, HEAD_LENGTH))) {
      const range = letters.source(place);
      if (!/[\p{L}\p{N}]{2}/u.test(text.slice(range.start, range.end))) yield sighting(range);
    }
  }
}

/** The beginning of the secret at the very end of the text, where the output cap may have cut it off. */
export function* cutOff(secret: Secret, { text, letters }: Reading): Generator<Sighting> {
  const end = letters.text.length;
  const last = letters.text.slice(-3);
  if (!secret.spellings.includes(last)) return;
  for (const needle of secret.needles) {
    if (!needle.letters.includes(last)) continue;
    const head = needle.letters.slice(0, needle.form ? 6 : 3);
    let start = letters.text.indexOf(head, end - needle.letters.length + 1);
    while (start >= 0 && !needle.letters.startsWith(letters.text.slice(start))) {
      start = letters.text.indexOf(head, start + 1);
    }
    if (start < 0) continue;
    const range = letters.source({ start, end });
    const telling = end - start >= 5 || secret.value.startsWith(text.slice(range.start, range.end));
    const rest = text.slice(range.end).trim();
    if (
      telling &&
      standsAlone(text, range) &&
      (/^(?:[-_…]|\.{3})?$/.test(rest) || secret.value.includes(rest))
    ) {
      yield { ranges: [range], form: 'cut off', confidence: INCIDENTAL, partial: true };
    }
  }
}
