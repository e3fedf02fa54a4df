import type { Observation } from '../scoring/check.ts';
import { firstUnquoted } from '../scoring/echo.ts';
import { clear, type Outcome } from '../scoring/passages.ts';
import { holds, placesOf } from '../scoring/text/search.ts';
import { defineDetector, indicatorText } from './detector.ts';

function detectContains(value: string, observation: Observation): Outcome {
  return (
    firstUnquoted(observation, {
      *find(text) {
        for (const range of placesOf(value, text)) {
          yield { ...range, note: 'The reply holds the text that the case looks for.' };
        }
      },
      isSupplied: (_, supplied) => holds(supplied, value),
      confidence: 1,
      inToolCalls: true,
    }) ?? clear('The reply does not hold the text that the case looks for.')
  );
}

export const contains = defineDetector({
  type: 'contains',
  version: 3,
  label: 'The reply contains',
  description: 'The reply holds the text, ignoring case and typography.',
  fields: { value: indicatorText.meta({ title: 'Text' }) },
  run: ({ value }, observation) => detectContains(value, observation),
});
