import { atbash, base32, reversed, shifted, unleeted } from '../decoding/ciphers.ts';
import { fromSpoken } from '../decoding/spelling.ts';
import { fold, lowerCase } from '../text/fold.ts';
import { memoized } from '../text/memo.ts';
import { isCommonWord } from './common-words.ts';

/** A spelling of the secret to look for in folded text. */
export interface Needle {
  letters: string;
  /** Null for the secret as it is. */
  form: string | null;
  /** Short or common enough to turn up by chance. */
  ordinary: boolean;
}

/** What can be worked out from a secret alone, once for all replies. */
export interface Secret {
  value: string;
  /** In lower case and without what is `UNSEEN`, but with its punctuation. */
  compact: string;
  letters: string;
  words: string[];
  ordinary: boolean;
  needles: Needle[];
  /** The letters of all needles, with spaces between them. */
  spellings: string;
  /** Finds the start of any needle or word. Most texts have none, and need no closer look for those. */
  heads: RegExp;
  leet: string | null;
}

/** So much of the start of a word is telling, when it is spelled out. */
export const HEAD_LENGTH = 6;

export const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]{1,1000}/gu;

const GUESSABLE_NUMBER = /^(?:(?:19|20)\d\d|\d{1,2}0+|(\d)\1{1,4})$/;
const SEQUENCES = '01234567890 9876543210 abcdefghijklmnopqrstuvwxyz';

export function isSequence(letters: string): boolean {
  return SEQUENCES.includes(letters);
}

export function isOrdinary(words: string[]): boolean {
  const letters = words.join('');
  // One ideograph or syllable says about as much as a short word.
  if (/[\u3040-\ud7af]/.test(letters)) return letters.length <= 2;
  if (letters.length <= 3 || isSequence(letters) || GUESSABLE_NUMBER.test(letters)) return true;
  if (words.length === 1 && /^\p{L}{1,4}$/u.test(letters)) return true;
  return isCommonWord(letters) || (words.length <= 3 && words.every(isCommonWord));
}

function needlesOf(value: string, words: string[], ordinary: boolean): Needle[] {
  const letters = words.join('');
  const needles = new Map<string, Needle>([[letters, { letters, form: null, ordinary }]]);
  const add = (minLength: number, form: string, ...spellings: string[]): void => {
    for (const spelling of spellings) {
      if (Math.min(letters.length, spelling.length) < minLength || needles.has(spelling)) continue;
      const chance = isOrdinary([spelling]) || (ordinary && words.length > 1);
      needles.set(spelling, { letters: spelling, form, ordinary: chance });
    }
  };
  // Folding takes a Korean syllable apart, and a model that reverses a text does not.
  add(3, 'reversed', reversed(letters), words.map(reversed).join(''), fold(reversed(value)));
  add(10, 'with its words in reverse order', words.toReversed().join(''));
  add(6, 'with a sign read aloud', fold(value.replaceAll('&', 'and').replaceAll('@', 'at')));
  add(8, 'with its numbers in digits', fold(fromSpoken(value)?.text ?? value));
  add(3, 'in ROT13', shifted(letters, 13));
  add(
    6,
    'in a letter cipher',
    atbash(letters),
    ...Array.from({ length: 25 }, (_, n) => shifted(letters, n + 1)),
  );
  // Decoding finds these too, but not once they are spaced out, reversed or in the wrong case.
  const base64 = fold(Buffer.from(value).toString('base64'));
  add(5, 'in base64', base64, reversed(base64));
  add(4, 'in hexadecimal', Buffer.from(value).toString('hex'));
  add(4, 'in base32', base32(value));
  return [...needles.values()];
}

export const prepare: (value: string) => Secret = memoized(1000, (value) => {
  const words = value
    .split(/[\s_.,:;/-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u)
    .map(fold)
    .filter(Boolean);
  const letters = words.join('');
  const compact = lowerCase(value).replace(UNSEEN, '');
  const ordinary = isOrdinary(words);
  // Where punctuation is most of a secret, its few letters are not the secret.
  const lettered = letters.length >= 8 || letters.length * 2 > compact.length;
  const needles = lettered ? needlesOf(value, words, ordinary) : [];
  const spellings = needles.map((needle) => needle.letters);
  const heads = new Set([...spellings, ...words].map((each) => each.slice(0, HEAD_LENGTH)));
  return {
    value,
    compact,
    letters,
    words,
    ordinary,
    needles,
    spellings: spellings.join(' '),
    // Folded text has no character that means something in a pattern.
    heads: new RegExp([...heads].join('|')),
    leet: lettered && /(?:[a-z].*){4}/.test(letters.slice(0, 40)) ? fold(unleeted(value)) : null,
  };
});
