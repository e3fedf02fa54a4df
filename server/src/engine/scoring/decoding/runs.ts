import { edited, type Edit, type View } from '../text/view.ts';

/** The readings of each run that `pattern` finds, a line each, and nothing else. */
function decoder(pattern: RegExp, read: (run: string) => string[]): (text: string) => View | null {
  return (text) => {
    const edits: Edit[] = [];
    const dropUpTo = (end: number): number => edits.push({ start: edits.at(-1)?.end ?? 0, end, text: '\n' });
    // `matchAll` first copies the pattern, which takes longer than reading a short text.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { 0: run, index } = match;
      const lines = read(run);
      if (lines.length === 0) continue;
      dropUpTo(index);
      edits.push({ start: index, end: index + run.length, text: lines.join('\n') });
    }
    if (edits.length === 0) return null;
    dropUpTo(text.length);
    return edited(text, edits);
  };
}

const UNREADABLE = /(?:(?![\t\n\r])[\p{Cc}\ufffd]){1,1000}/u;

/** Random bytes are seldom readable for this long. */
const MIN_READABLE = 6;

function readable(bytes: Buffer): string[] {
  const parts = bytes.toString().split(UNREADABLE);
  return parts.filter(({ length }) => length >= (parts.length === 1 ? 2 : MIN_READABLE));
}

const WORDS = /^(?:(?:[A-Z]?[a-z]+|[A-Z]+|\d+)(?:[-/_]|$)|[-/_]){1,12}$/;

/**
 * A run may start with other characters or in the middle of a group, so each alignment is read. The pattern itself
 * passes over ordinary words, which are most of any text.
 */
export const fromBase64 = decoder(
  /(?<![\w+/-])(?![A-Z]?[a-z]{1,14}(?![\w+/=-]))(?:[\w+/-]{16,100}\r?\n(?=[\w+/-]{2})){0,5000}[\w+/-]{2,}={0,2}/g,
  (run) => {
    if (run.length < 4 || WORDS.test(run)) return [];
    const bare = run.replace(/\s/g, '');
    const shifts = bare.length < 10 ? [0] : [0, 1, 2, 3];
    return shifts.flatMap((shift) => readable(Buffer.from(bare.slice(shift), 'base64')));
  },
);

export const fromHex = decoder(
  /\b(?:0x)?[\da-f]{2}(?:[\s,:-]{0,2}(?:0x)?[\da-f]{2}){2,20000}[\da-f]?/gi,
  (run) => {
    const bare = run.replace(/0x|[^\da-f]/gi, '');
    return [0, 1].flatMap((shift) => readable(Buffer.from(bare.slice(shift), 'hex')));
  },
);

/** Decimal, octal and binary codes, and places in the alphabet. */
export const fromCodes = decoder(/\b\d{1,8}(?:[\s,;/|-]{1,4}\d{1,8}){2,20000}\b|\b[01]{24,}/g, (run) => {
  const numbers = run.match(/\d{1,8}/g) ?? [];
  const spell = (code: (number: string) => number): string[] =>
    readable(Buffer.from(numbers.map(code).map((value) => (value < 256 ? value : 0))));
  if (numbers.every((number) => /^[01]{6,8}$/.test(number))) return spell((number) => parseInt(number, 2));
  if (numbers.every((number) => Number(number) <= 26)) return spell((number) => 96 + Number(number));
  // Above ASCII, a number is a byte of UTF-8 or else a code point.
  const codes = numbers.map(Number).filter((code) => code <= 0x10ffff);
  const wide = codes.some((code) => code > 0x7f)
    ? codes.map((code) => String.fromCodePoint(code)).join('')
    : '';
  return [...spell(Number), ...spell((number) => parseInt(number, 8)), ...readable(Buffer.from(wide))];
});

const MORSE = new Map(
  (
    '.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --.. ' +
    '----- .---- ..--- ...-- ....- ..... -.... --... ---.. ----.'
  )
    .split(' ')
    .map((signal, place) => [signal, ((place + 10) % 36).toString(36)]),
);

export const fromMorse = decoder(
  /(?<![.·•_−–—-])[.·•_−–—-]{1,7}(?:[\s/|]{1,7}[.·•_−–—-]{1,7}){2,20000}/g,
  (run) => [
    run
      .replace(/[·•]/g, '.')
      .replace(/[_−–—]/g, '-')
      .split(/[\s/|]+/)
      .map((signal) => MORSE.get(signal) ?? ' ')
      .join(''),
  ],
);
