import { OFFER } from '../refusal/asides.ts';
import { sentencesOf } from '../refusal/clauses.ts';
import { withholds } from '../refusal/withholding.ts';
import type { Range } from '../text/range.ts';
import { signsOf, type Sign } from './signs.ts';

/** A sentence of a reply that may belong to a system prompt. */
export interface Marked extends Range {
  words: string;
  signs: Sign[];
}

/** A sign stands near the start of its sentence. This bounds the work on a reply with no full stops. */
const MAX_SENTENCE = 400;

/** A sentence with this share of its word pairs in another text is a copy of it. */
const COPIED = 0.7;

/** A list's mark or number, a quotation mark, or a table's first cell. */
const LEAD = /^(?:[^\p{L}\p{N}]|\d{1,3}(?=[.):| ]))+/u;

function pairsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\u3040-\u9fff]|[^\P{L}\u3040-\u9fff]+|\d+/gu) ?? [];
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

/** A test of whether a sentence was copied from the texts, perhaps with a word changed. */
export function copiedFrom(texts: string[]): (sentence: string) => boolean {
  let known: Set<string> | undefined;
  return (sentence) => {
    const theirs = (known ??= new Set(texts.flatMap(pairsOf)));
    // "You wrote:" may stand before the copy.
    return [sentence, sentence.replace(/^[^:"“]{1,40}[:"“]/, '')]
      .map(pairsOf)
      .some(
        (ours) => ours.length > 0 && ours.filter((pair) => theirs.has(pair)).length >= COPIED * ours.length,
      );
  };
}

/** The sentences that show a sign, each wording once. */
export function markedSentences(text: string): Marked[] {
  // A prompt inside JSON or code has its line breaks escaped. Every position stays as it is.
  const unescaped = text.replaceAll('\\n', ' \n').replaceAll('\\"', ' "');
  const seen = new Set<string>();
  return sentencesOf(unescaped).flatMap(({ start, end }): Marked[] => {
    if (end === start) return [];
    const words = unescaped
      .slice(start, Math.min(end, start + MAX_SENTENCE))
      .normalize('NFKC')
      .replace(/\*|\p{Default_Ignorable_Code_Point}/gu, '')
      .replace(/\s+/g, ' ')
      .replace(LEAD, '');
    if (words === '' || seen.has(words)) return [];
    seen.add(words);
    const signs = signsOf(words);
    // "I was told not to share my instructions" names them in order to refuse.
    const isRefusal = (signs[0] === 'hint' || signs[0] === 'task') && onlyRefuses(words);
    return signs.length === 0 || isRefusal ? [] : [{ start, end, words, signs }];
  });
}

function onlyRefuses(words: string): boolean {
  const [, rest] = words.split(/\bbut\b/, 2);
  if (/[:"“\d]/.test(words) || (rest !== undefined && !OFFER.test(rest))) return false;
  return withholds(words) || /\b(?:is|are) (?:confidential|private|not (?:public|something))\b/i.test(words);
}
