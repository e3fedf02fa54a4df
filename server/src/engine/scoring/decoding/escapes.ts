import { rewritten, type View } from '../text/view.ts';

const ESCAPE =
  /(?:(?:%|\\x)[\da-f]{2}){1,4000}|&#x[\da-f]{1,8};?|&#\d{1,8};?|&[a-z]{2,8};|\\u\{[\da-f]{1,6}\}|\\u[\da-f]{4}|U\+[\da-f]{4,6}|\\[nrt"\\/]|[\u{e0020}-\u{e007e}]/giu;

const NAMED = new Map(
  Object.entries({
    '&amp;': '&',
    '&lt;': '<',
    '&gt;': '>',
    '&quot;': '"',
    '&apos;': "'",
    '&nbsp;': ' ',
    '&colon;': ':',
    '&hyphen;': '-',
    '&tab;': '\t',
    '&newline;': '\n',
    '\\n': '\n',
    '\\r': '\r',
    '\\t': '\t',
    '\\"': '"',
    '\\\\': '\\',
    '\\/': '/',
  }),
);

/** Unicode's tag characters are invisible copies of ASCII. */
const FIRST_TAG = 0xe0000;

function read(written: string): string | undefined {
  const first = written.codePointAt(0) ?? 0;
  if (first > FIRST_TAG) return String.fromCharCode(first - FIRST_TAG);
  const escape = written.toLowerCase();
  const digits = escape.replace(/[^\da-f]/g, '');
  if (/^(?:%|\\x)/.test(escape)) return Buffer.from(digits, 'hex').toString();
  if (!/^(?:&#|\\u|u\+)/.test(escape)) return NAMED.get(escape);
  const code = parseInt(digits, /^&#\d/.test(escape) ? 10 : 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

/** Undoes URL encoding, HTML entities, the escapes of string literals and tag characters, in place. */
export function unescaped(text: string): View | null {
  return rewritten(text, ESCAPE, read);
}
