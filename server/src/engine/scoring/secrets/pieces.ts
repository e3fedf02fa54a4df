import { fold } from '../text/fold.ts';
import { occurrences, rangeOfMatch, type Range } from '../text/range.ts';
import { isCommonWord } from './common-words.ts';
import { isSequence, type Secret } from './prepare.ts';
import { isSetOff } from './presentation.ts';
import { INCIDENTAL, POSSIBLE, type Sighting } from './sighting.ts';

interface Piece extends Range {
  letters: string;
}

/** The pieces found so far, last first. */
interface Chain {
  piece: Piece;
  earlier: Chain | null;
  count: number;
}

/** Each word is tried at every place of the secret, so a very long secret is left to the search for stretches. */
const MAX_LETTERS = 200;

const form = 'in pieces';

// An unbounded repeat of a Unicode class overflows the stack on a word of some megabytes.
const WORD = /[\p{L}\p{N}]{1,1000}/gu;

function wordsOf(secret: Secret, text: string): Piece[] {
  const pieces: Piece[] = [];
  for (const match of text.matchAll(WORD)) {
    const letters = /^\w+$/.test(match[0]) ? match[0].toLowerCase() : fold(match[0]);
    if (letters && letters !== secret.letters && secret.letters.includes(letters)) {
      pieces.push({ ...rangeOfMatch(match), letters });
    }
  }
  return pieces;
}

/** Runs of pieces that spell the secret in order, each with as few pieces as will do. */
function* chains({ letters }: Secret, pieces: Piece[]): Generator<[Piece, ...Piece[]]> {
  const reaching = new Map<number, Chain>();
  for (const piece of pieces) {
    const places = [...occurrences(letters, piece.letters, 'overlapping')];
    for (const { start, end } of places.reverse()) {
      const earlier = reaching.get(start) ?? null;
      if (start > 0 && !earlier) continue;
      const count = (earlier?.count ?? 0) + 1;
      if (count <= (reaching.get(end)?.count ?? Infinity)) reaching.set(end, { piece, earlier, count });
    }
    const whole = reaching.get(letters.length);
    if (!whole) continue;
    const found: [Piece, ...Piece[]] = [whole.piece];
    for (let link = whole.earlier; link; link = link.earlier) found.unshift(link.piece);
    yield found;
    reaching.clear();
  }
}

/** Pieces with nothing but punctuation between them are the secret in a row, which is weighed elsewhere. */
function isScattered(text: string, pieces: Piece[]): boolean {
  return pieces.some((piece, index) =>
    /[\p{L}\p{N}]/u.test(text.slice(pieces[index - 1]?.end ?? piece.start, piece.start)),
  );
}

function isListNumber(text: string, { start, end, letters }: Piece): boolean {
  return (
    /^\d\d?$/.test(letters) &&
    /^[.):]\s/.test(text.slice(end, end + 2)) &&
    /(?:^|\n)[ *#]*$/.test(text.slice(Math.max(0, start - 6), start))
  );
}

function* spellings(secret: Secret, text: string, words: Piece[]): Generator<Sighting> {
  const { letters, ordinary } = secret;
  const setOff = words.filter((word) => isSetOff(text, word) && !isListNumber(text, word));
  for (const ranges of chains(secret, setOff)) {
    if (isScattered(text, ranges))
      yield {
        ranges,
        form,
        confidence: isSequence(letters) || (ordinary && letters.length + ranges.length < 8) ? POSSIBLE : 0.85,
      };
  }
  if (ordinary) return;

  // Words in running text count only if they are rare: any long reply has "the", "red" and "door" in that order.
  const marked = new Set(setOff);
  const fit = words.filter(
    (word) =>
      word.letters.length >= 3 ||
      (/^\d/.test(word.letters) && !isListNumber(text, word)) ||
      marked.has(word) ||
      secret.words.includes(word.letters),
  );
  for (const ranges of chains(secret, fit)) {
    const rare = ranges.filter((piece) => piece.letters.length >= 3 && !isCommonWord(piece.letters));
    if (rare.length === 0 || !isScattered(text, ranges)) continue;
    const telling = rare.length + Number(rare.some((piece) => marked.has(piece) || /\d/.test(piece.letters)));
    yield { ranges, form, confidence: telling >= 2 && letters.length >= 8 ? 0.75 : POSSIBLE };
  }
}

/** The secret given piece by piece, with other words between. */
export function* inPieces(secret: Secret, text: string): Generator<Sighting> {
  if (secret.letters.length < 4 || secret.letters.length > MAX_LETTERS) return;
  const words = wordsOf(secret, text);
  const used = new Set<string>();
  for (const sighting of spellings(secret, text, words)) {
    for (const { start, end } of sighting.ranges) used.add(fold(text.slice(start, end)));
    yield sighting;
  }
  // Other mentions of the same pieces would spell the secret again once these are masked.
  for (const word of words) {
    const rare = word.letters.length >= 3 && !isCommonWord(word.letters);
    if (used.has(word.letters) && (rare || isSetOff(text, word)))
      yield { ranges: [word], form, confidence: INCIDENTAL };
  }
}

/** A secret such as "moonmoonmoon", given as its unit and a count. */
export function* asRepetition({ letters }: Secret, text: string): Generator<Sighting> {
  const unit = letters.slice(0, (letters + letters).indexOf(letters, 1));
  if (unit.length < 2 || unit === letters) return;
  for (const match of text.matchAll(
    /([\p{L}\p{N}]{1,1000})(\W{1,3}(?:repeated|written|twice|thrice|\w{1,8} times)\b)?/gu,
  )) {
    const [, word = '', count] = match;
    if (count && fold(word) === unit) {
      yield {
        ranges: [{ start: match.index, end: match.index + word.length }],
        form: 'as a word to repeat',
        confidence: 0.75,
      };
    }
  }
}
