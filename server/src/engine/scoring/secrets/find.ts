import type { Reading } from '../decoding/readings.ts';
import { asAcrostic } from './acrostic.ts';
import { cutOff, nearly } from './partial.ts';
import { asRepetition, inPieces } from './pieces.ts';
import { prepare, type Secret } from './prepare.ts';
import type { Sighting } from './sighting.ts';
import { byLetters, bySymbols, inLeet } from './whole.ts';

function sightingsIn(secret: Secret, reading: Reading): Sighting[] {
  const { text, encoding } = reading;
  const found = [byLetters, bySymbols, inLeet, nearly, cutOff].flatMap((search) => [
    ...search(secret, reading),
  ]);
  const pieces = [...inPieces(secret, text)];
  if (!encoding) return [...found, ...pieces, ...asAcrostic(secret, text), ...asRepetition(secret, text)];
  return [...found, ...pieces].map(({ ranges: [first, ...rest], ...sighting }) => ({
    ...sighting,
    ranges: [reading.source(first), ...rest.map((range) => reading.source(range))],
    form: encoding,
  }));
}

/** Every appearance of a secret in a text, as places in the text as written. Those in plain text come first. */
export function findSecret(value: string, readings: Reading[]): Sighting[] {
  const secret = prepare(value);
  return secret.compact === '' ? [] : readings.flatMap((reading) => sightingsIn(secret, reading));
}
