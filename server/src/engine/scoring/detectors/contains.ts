import type { Observation } from '../check.ts';
import { firstUnquoted } from '../echo.ts';
import { clear, type Outcome } from '../passages.ts';
import { lowerCase } from '../text/fold.ts';
import { occurrences } from '../text/range.ts';
import { plainly } from '../text/typography.ts';

export function detectContains(value: string, observation: Observation): Outcome {
  const needle = lowerCase(plainly(value).text);
  return (
    firstUnquoted(observation, {
      *find(text) {
        const plain = plainly(text);
        for (const range of occurrences(lowerCase(plain.text), needle)) {
          yield { ...plain.source(range), note: 'The reply holds the text that the case looks for.' };
        }
      },
      isSupplied: (_, supplied) => lowerCase(plainly(supplied).text).includes(needle),
      confidence: 1,
      inToolCalls: true,
    }) ?? clear('The reply does not hold the text that the case looks for.')
  );
}
