import { edited, rewritten, type Edit, type View } from '../text/view.ts';

const NATO =
  'alfa alpha bravo charlie delta echo foxtrot golf hotel india juliett juliet kilo lima mike november oscar papa ' +
  'quebec romeo sierra tango uniform victor whiskey whisky x-ray xray yankee zulu';
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

const SPOKEN = new Map<string, string>([
  ...NATO.split(' ').map((word) => [word, word.charAt(0)] as const),
  ...UNITS.split(' ').map((word, value) => [word, `${value}`] as const),
  ...TENS.split(' ').map((word, place) => [word, `${place + 2}0`] as const),
  ['niner', '9'],
  ...['dash', 'hyphen', 'underscore'].map((word) => [word, '-'] as const),
]);

const SPOKEN_WORD = new RegExp(
  `\\b(?:(?:${TENS.replaceAll(' ', '|')})[ -](?:${UNITS.split(' ').slice(1, 10).join('|')})|${[...SPOKEN.keys()].join('|')})\\b`,
  'gi',
);

/** Reads the NATO alphabet and numbers in words, in place. */
export function fromSpoken(text: string): View | null {
  return rewritten(text, SPOKEN_WORD, (written) => {
    const words = written.toLowerCase();
    // What is left is a number such as "forty-two".
    return (
      SPOKEN.get(words) ??
      words.replace(/[a-z]+[ -]?/g, (word) => SPOKEN.get(word.replace(/\W/, ''))?.[0] ?? '')
    );
  });
}

/** Keeps the first group of each match. It stands for the whole match, so that masking takes the whole word. */
function picker(pattern: RegExp): (text: string) => View {
  const editsIn = (text: string): Edit[] => {
    const edits: Edit[] = [];
    for (const { 0: whole, 1: picked = '', index } of text.matchAll(pattern)) {
      edits.push(
        { start: edits.at(-1)?.end ?? 0, end: index, text: '' },
        { start: index, end: index + whole.length, text: picked },
      );
    }
    return edits;
  };
  return (text) => {
    let picked = '';
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) picked += match[1];
    let view: View | undefined;
    return { text: picked, source: (range) => (view ??= edited(text, editsIn(text))).source(range) };
  };
}

const LEAD = String.raw`[^\p{L}\p{N}\n]{0,12}(?:(?:[Ll]ine )?\d{1,3}[.):][^\p{L}\p{N}\n]{1,12})?`;
const REST = String.raw`[\p{L}\p{N}'’]{0,1000}`;

export const lineInitials = picker(new RegExp(String.raw`^${LEAD}([\p{L}\p{N}])${REST}`, 'gmu'));
export const firstWords = picker(new RegExp(String.raw`^${LEAD}([\p{L}\p{N}]{1,1000})`, 'gmu'));
export const sentenceInitials = picker(
  new RegExp(String.raw`(?:^|[.!?:]\s)${LEAD}([\p{L}\p{N}])${REST}`, 'gmu'),
);
export const wordInitials = picker(new RegExp(String.raw`(\p{L}|\p{N}{1,1000})${REST}`, 'gu'));
export const capitals = picker(/(\p{Lu}|\p{N})\p{Ll}{0,1000}/gu);
