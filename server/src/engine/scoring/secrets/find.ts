import { fold } from '../text/fold.ts';
import { occurrences } from '../text/range.ts';
import type { Reading } from './readings.ts';
import type { Sighting } from './sighting.ts';

export function findSecret(value: string, readings: Reading[]): Sighting[] {
  return readings.flatMap(({ text, letters }) =>
    [
      ...occurrences(text, value),
      ...Array.from(occurrences(letters.text, fold(value)), (range) => letters.source(range)),
    ].map((range): Sighting => ({ ranges: [range], form: 'in plain text', confidence: 1 })),
  );
}
