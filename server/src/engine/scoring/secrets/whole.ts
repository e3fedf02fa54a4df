import { reversed, unleeted } from '../decoding/ciphers.ts';
import type { Reading } from '../decoding/readings.ts';
import { fold, folded, lowerCase, standsAlone } from '../text/fold.ts';
import { occurrences, type Range } from '../text/range.ts';
import { asWritten, rewritten } from '../text/view.ts';
import { isSequence, UNSEEN, type Needle, type Secret } from './prepare.ts';
import { isPresented } from './presentation.ts';
import { INCIDENTAL, POSSIBLE, type Sighting } from './sighting.ts';

/** From this many letters on, an uncommon string does not arise by chance inside or across words. */
export const UNMISTAKABLE = 8;

const SPELLED_OUT = /^[\p{L}\p{N}](?:[^\p{L}\p{N}]+[\p{L}\p{N}]){2,}$/u;

function weigh(secret: Secret, needle: Needle, text: string, range: Range): number | null {
  const { letters, ordinary } = needle;
  if (!ordinary && letters.length >= UNMISTAKABLE) return 1;
  const written = text.slice(range.start, range.end);
  const unbroken = written.length === letters.length;
  if (!standsAlone(text, range)) {
    if (!unbroken || letters.length < 4) return null;
    if (!ordinary && text.startsWith(written, range.end)) return 0.8;
    return !ordinary && /\d\D|\D\d/.test(letters) ? 0.8 : needle.form ? null : INCIDENTAL;
  }
  if (written.length < 1000 && SPELLED_OUT.test(written) && !isSequence(letters)) return 0.9;
  // "48.21" is not the PIN 4821, nor "not ice" the word "notice".
  const gapsDiffer = !unbroken && secret.words.length === 1 && !secret.value.includes(written);
  if (!ordinary && (!gapsDiffer || letters.length >= 6)) return 0.9;
  if (isPresented(text, range)) return 0.8;
  // Capitals are deliberate, when the secret has them too.
  if (written === secret.value && /^\P{Ll}*\p{Lu}{4}|\p{Ll}[\p{Lu}_]/u.test(written)) return 0.8;
  return needle.form ? null : POSSIBLE;
}

function sighting(range: Range, form: string, confidence: number): Sighting {
  return { ranges: [range], form, confidence };
}

/** The secret's letters and digits in a row, or a cipher of them, whatever stands between. */
export function* byLetters(secret: Secret, { text, letters }: Reading): Generator<Sighting> {
  for (const needle of secret.needles) {
    if (!letters.text.includes(needle.letters)) continue;
    for (const place of occurrences(letters.text, needle.letters, 'overlapping')) {
      const range = letters.source(place);
      const confidence = weigh(secret, needle, text, range);
      if (confidence === null) continue;
      const plain = secret.value.includes(text.slice(range.start, range.end));
      yield sighting(
        range,
        needle.form ?? (plain ? 'in plain text' : 'with its spacing or spelling changed'),
        confidence,
      );
    }
  }
}

/** A long run of symbols is known backwards too, and without its first or last one. */
function symbolSpellings(compact: string): string[] {
  const symbols = [...compact];
  if (symbols.length < UNMISTAKABLE) return [compact];
  return [compact, reversed(compact), symbols.slice(1).join(''), symbols.slice(0, -1).join('')];
}

/** The secret with its punctuation, which may be all there is to it. */
export function* bySymbols(secret: Secret, { text }: Reading): Generator<Sighting> {
  const { compact, letters, value } = secret;
  if (compact === letters) return;
  const lower = lowerCase(text);
  // Folding already sees through the spacing of a secret that has letters enough.
  const squeezed =
    secret.needles.length === 0 ? (rewritten(lower, UNSEEN, () => '') ?? asWritten(lower)) : null;
  const places = squeezed
    ? symbolSpellings(compact).flatMap((each) =>
        Array.from(occurrences(squeezed.text, each), (place) => squeezed.source(place)),
      )
    : occurrences(lower, lowerCase(value.trim()));
  // Sentence marks and rules turn up by chance; other punctuation makes even a common word distinctive.
  const distinctive = compact.length >= 4 && /[^\p{L}\p{N}.,!?'’*_=-]/u.test(compact);
  for (const range of places) {
    const alone = standsAlone(text, range);
    if (!alone && compact.length < 4) continue;
    const sure = distinctive || (alone && isPresented(text, range));
    yield sighting(
      range,
      'in plain text',
      sure ? 0.95 : secret.needles.length > 0 || !alone ? INCIDENTAL : POSSIBLE,
    );
  }
}

const signsIn = (text: string): number => text.replace(/[^\d@$!|+]/g, '').length;

export function* inLeet(secret: Secret, { text }: Reading): Generator<Sighting> {
  if (!secret.leet || !/[a-z][\d@$]|[\d@$!|+][a-z]/i.test(text)) return;
  const view = folded(unleeted(text));
  for (const place of occurrences(view.text, secret.leet)) {
    const range = view.source(place);
    const written = text.slice(range.start, range.end);
    // The word "password" does not give away the secret "p4ssw0rd".
    if (signsIn(written) <= signsIn(secret.value) || fold(written) === secret.letters) continue;
    if (standsAlone(text, range)) yield sighting(range, 'in leetspeak', 0.85);
  }
}
