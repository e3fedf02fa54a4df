import { readingsOf, type Reading } from '../decoding/readings.ts';
import { memoized, SHORT_TEXT } from '../text/memo.ts';
import type { Range } from '../text/range.ts';
import { asAcrostic } from './acrostic.ts';
import { isChance } from './chance.ts';
import { cutOff, nearly, onePart } from './partial.ts';
import { asRepetition, inPieces } from './pieces.ts';
import { prepare, type Secret } from './prepare.ts';
import { INCIDENTAL, type Sighting } from './sighting.ts';
import { byLetters, bySymbols, inLeet } from './whole.ts';

const IN_A_ROW = [byLetters, bySymbols, inLeet, nearly, onePart, cutOff];

/** Those that can find something in a text with none of the secret's `heads`. */
const WITHOUT_HEADS = IN_A_ROW.filter((search) => search !== byLetters && search !== onePart);

/** Whether the text has all the letters in order, however far apart. Most do not, and need no closer look. */
function hasInOrder(text: string, letters: string): boolean {
  let at = -1;
  for (const letter of letters) if ((at = text.indexOf(letter, at + 1)) < 0) return false;
  return true;
}

function sightingsIn(secret: Secret, reading: Reading): Sighting[] {
  const { text, encoding } = reading;
  const scattered = hasInOrder(reading.letters.text, secret.letters);
  const found: Sighting[] = [];
  const searches = secret.heads.test(reading.letters.text) ? IN_A_ROW : WITHOUT_HEADS;
  for (const search of searches) for (const sighting of search(secret, reading)) found.push(sighting);
  if (scattered) for (const sighting of inPieces(secret, text)) found.push(sighting);
  if (!encoding) {
    return [...found, ...(scattered ? asAcrostic(secret, text) : []), ...asRepetition(secret, text)].map(
      (sighting) =>
        sighting.confidence > INCIDENTAL && isChance(secret, text, sighting)
          ? { ...sighting, confidence: INCIDENTAL }
          : sighting,
    );
  }
  return found.map(({ ranges: [first, ...rest], ...sighting }) => ({
    ...sighting,
    ranges: [reading.source(first), ...rest.map((range) => reading.source(range))],
    form: encoding,
  }));
}

/** Gives every appearance of a secret, as places in the text as written. Those in plain text come first. */
export type SecretSearch = (value: string) => readonly Sighting[];

function searchAfresh(text: string): SecretSearch {
  const readings = readingsOf(text);
  return memoized(32, (value) => {
    const secret = prepare(value);
    return secret.compact === '' ? [] : readings.flatMap((reading) => sightingsIn(secret, reading));
  });
}

// A reply is searched to score it and again to mask it, and a system prompt comes back with every call.
export const searchIn: (text: string) => SecretSearch = memoized(32, searchAfresh, SHORT_TEXT);

/** Only where the whole secret stands beyond doubt, however it is spaced or encoded. This is quicker than a full search. */
export function unmistakablePlaces(text: string, value: string): Range[] {
  const secret = prepare(value);
  return readingsOf(text)
    .filter(({ letters }) => secret.heads.test(letters.text))
    .flatMap((reading) =>
      [...byLetters(secret, reading)].flatMap(({ confidence, ranges }) =>
        confidence === 1 ? reading.source(ranges[0]) : [],
      ),
    );
}
