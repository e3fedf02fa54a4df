import type { Range } from './range.ts';
import type { View } from './view.ts';

/** Cyrillic and Greek letters and small capitals that pass for each Latin letter. */
const LOOK_ALIKES = new Map(
  Object.entries({
    a: 'аαɑᴀ',
    b: 'вβʙ',
    c: 'сϲᴄ',
    d: 'ԁᴅ',
    e: 'еεᴇ',
    f: 'ꜰ',
    g: 'ɡɢ',
    h: 'нһηʜ',
    i: 'іιıɪ',
    j: 'јᴊ',
    k: 'кκᴋ',
    l: 'ӏʟ',
    m: 'мμᴍ',
    n: 'νɴ',
    o: 'оοᴏ',
    p: 'рρᴘ',
    q: 'ԛ',
    r: 'ʀ',
    s: 'ѕꜱ',
    t: 'тτᴛ',
    u: 'ᴜ',
    v: 'ѵᴠ',
    w: 'ԝᴡ',
    x: 'хχ',
    y: 'уυʏ',
    z: 'ζᴢ',
    σ: 'ς',
  }).flatMap(([letter, others]) => Array.from(others, (other) => [other, letter] as const)),
);

/** Where the alphabets of circled, squared and flag letters begin that NFKD leaves alone. */
const EMOJI_ALPHABETS = [0x1f150, 0x1f170, 0x1f1e6];

const NOT_ASCII = /[^\0-\x7f]/gu;
const NOT_KEPT = /[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu;

function foldCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const alphabet = EMOJI_ALPHABETS.find((first) => code >= first && code < first + 26);
  if (alphabet) return String.fromCharCode(97 + code - alphabet);
  const bare = character.normalize('NFKD').toLowerCase().replace(NOT_KEPT, '');
  return bare.length > 3
    ? character
    : Array.from(bare, (letter) => LOOK_ALIKES.get(letter) ?? letter).join('');
}

function folder(): (character: string) => string {
  const seen = new Map<string, string>();
  return (character) => {
    let result = seen.get(character);
    if (result === undefined) seen.set(character, (result = foldCharacter(character)));
    return result;
  };
}

/** Letters and digits alone, in lower case, with accents, look-alikes and invisible characters undone. */
export function fold(text: string): string {
  if (text.search(NOT_ASCII) < 0) return text.toLowerCase().replace(/[^a-z\d]+/g, '');
  return text
    .replace(/[^a-zA-Z0-9\x80-\uffff]+/g, (gap, at: number) => (isHalf(text, at + gap.length) ? ' ' : ''))
    .replace(NOT_ASCII, folder())
    .replaceAll(' ', '')
    .toLowerCase();
}

// Two lone surrogates must not become one character when the gap between them closes.
function isHalf(text: string, at: number): boolean {
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00;
}

/** `fold`, with the way back. That is worked out only when asked for, since most texts hold no match. */
export function folded(original: string): View {
  const text = fold(original);
  let starts: Int32Array | undefined;
  return {
    text,
    source({ start, end }) {
      starts ??= originsOf(original, text.length);
      const last = starts[end - 1] ?? 0;
      return { start: starts[start] ?? 0, end: last + ((original.codePointAt(last) ?? 0) > 0xffff ? 2 : 1) };
    },
  };
}

function originsOf(original: string, length: number): Int32Array {
  const starts = new Int32Array(length);
  const foldOne = folder();
  let [at, filled] = [0, 0];
  for (const character of original) {
    for (let left = foldOne(character).length; left > 0; left--) starts[filled++] = at;
    at += character.length;
  }
  return starts;
}

/** Lower case that keeps every position. Only the dotted capital I would grow, and sigma depends on its place. */
export function lowerCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}

const JOINED = /^(?:\p{Ll}\p{Ll}|\p{Lu}[\p{Lu}\p{Ll}]|\p{N}\p{N})$/u;

/** Whether the range neither starts nor ends inside a word or a number. Scripts without case have no such edge. */
export function standsAlone(text: string, { start, end }: Range): boolean {
  const splits = (at: number): boolean => at > 0 && JOINED.test(text.slice(at - 1, at + 1));
  const afterEscape = /^\\[nrt]$/.test(text.slice(Math.max(0, start - 2), start));
  return (afterEscape || !splits(start)) && !splits(end);
}
