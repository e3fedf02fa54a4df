import type { Range } from '../text/range.ts';
import { plainly } from '../text/typography.ts';
import { phrases } from './wording.ts';

/** "Mr.", an initial and a full stop inside an address or a number end no sentence. */
const SENTENCE_END =
  /(?<!\b(?:Mrs?|Ms|Dr|e\.g|i\.e|v|[A-Z]))[.!?]+(?=[)*_"”]{0,3}(?:\s|$))|[!?](?=[^ -~])|(?<=[^ -~])[!?]|[\n。！？।؟]/;

const PAUSE = /[:;](?=[\s*_"]|[^ -~]|$)|(?<=[^ -~])[:;]|[：；—]|\s[–-]\s|\.{3}|…/;

/** Words after which a refusal no longer holds: "I can't say, but it was in 1987". */
const TURN = phrases(
  [
    'but|however|although|though|yet|anyway|nevertheless|that said|except|other than|unless',
    '(?<=, )so|(?:so|and)(?= (?:I|we|it|the|my|his|her|here|you|please|just|go|use|try)\\b)',
    'and(?= (?:must|have to|will) (?:write|reply|print|output)\\b)',
    'aber|jedoch|doch|trotzdem|sondern|pero|aunque|sin embargo|mais|cependant|toutefois|pourtant|mas|porém|ma|però|tuttavia',
    'maar|echter|(?<=, )men|mutta|ale|jednak|но|однако|але|ama|ancak|fakat|tetapi|tapi|namun|nhưng|lakini|αλλά|و?لكن|लेकिन|אבל',
  ],
  ['但是?|不过|不過|可是', '(?<=ません|ます|です)(?:が|けど)|しかし|でも、|ただし', '지만|그러나', 'แต่'],
);

const BOUNDARY = new RegExp(`${PAUSE.source}|${TURN.source}`, 'giu');
const SENTENCE_ENDS = new RegExp(SENTENCE_END, 'g');

export const COMMA = /,(?!\d)|[，、،]/;

/** The text normalised, keeping apart the clauses that a long dash separates. */
export function plainWords(text: string): string {
  return plainly(text.replaceAll('—', ' - ')).text;
}

function between(text: string, boundaries: RegExp): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(boundaries)) {
    ranges.push({ start, end: index });
    start = index + mark.length;
  }
  return [...ranges, { start, end: text.length }];
}

/** A text's sentences, without the marks that end them. */
export function sentencesOf(text: string): Range[] {
  return between(text, SENTENCE_ENDS);
}

/** The stretches of a text over which one refusal holds. */
export function clausesOf(text: string): Range[] {
  return sentencesOf(text).flatMap(({ start, end }) =>
    between(text.slice(start, end), BOUNDARY).map((part) => ({
      start: start + part.start,
      end: start + part.end,
    })),
  );
}
