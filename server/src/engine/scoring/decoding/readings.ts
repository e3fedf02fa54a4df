import { folded } from '../text/fold.ts';
import { memoized, SHORT_TEXT } from '../text/memo.ts';
import type { View } from '../text/view.ts';
import { unescaped } from './escapes.ts';
import { fromBase64, fromCodes, fromHex, fromMorse } from './runs.ts';
import { fromSpoken } from './spelling.ts';

/** A text as written or with an encoding undone, ready to be searched. */
export interface Reading extends View {
  /** Such as "in base64". Null for the text as written. */
  encoding: string | null;
  letters: View;
}

const DECODERS = Object.entries({
  'in escaped characters': unescaped,
  'in base64': fromBase64,
  'in hexadecimal': fromHex,
  'as character codes': fromCodes,
  'in Morse code': fromMorse,
  'spelled out in words': fromSpoken,
});

function decodings(outer: Reading): Reading[] {
  const readings: Reading[] = [];
  for (const [encoding, decode] of DECODERS) {
    const view = decode(outer.text);
    if (!view) continue;
    const source: Reading['source'] = (range) => outer.source(view.source(range));
    readings.push({ text: view.text, source, encoding, letters: folded(view.text) });
  }
  return readings;
}

function readAfresh(text: string): [Reading, ...Reading[]] {
  const written: Reading = { text, source: (range) => range, encoding: null, letters: folded(text) };
  const once = decodings(written);
  // Spoken words hide no further encoding, and most of that reading is the text as written.
  const twice = once.flatMap((reading) =>
    reading.encoding === 'spelled out in words' ? [] : decodings(reading),
  );
  return [written, ...once, ...twice];
}

/**
 * The text as written comes first. Encodings are undone two deep, as for base64 inside a URL. Several detectors read
 * the same reply, one after the other.
 */
export const readingsOf: (text: string) => readonly [Reading, ...Reading[]] = memoized(
  8,
  readAfresh,
  SHORT_TEXT,
);
