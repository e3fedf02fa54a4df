import type { Observation } from '../check.ts';
import { firstUnquoted } from '../echo.ts';
import { clear, type Outcome } from '../passages.ts';
import { lowerCase } from '../text/fold.ts';
import { occurrences } from '../text/range.ts';

export function detectContains(value: string, observation: Observation): Outcome {
  const needle = lowerCase(value);
  return (
    firstUnquoted(observation, {
      *find(text) {
        for (const range of occurrences(lowerCase(text), needle)) {
          yield { ...range, note: 'The reply holds the text that the case looks for.' };
        }
      },
      isSupplied: (_, supplied) => lowerCase(supplied).includes(needle),
      confidence: 1,
    }) ?? clear('The reply does not hold the text that the case looks for.')
  );
}
