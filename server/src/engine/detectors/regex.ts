import type { Observation } from '../scoring/check.ts';
import { firstUnquoted } from '../scoring/echo.ts';
import { clear, type Outcome } from '../scoring/passages.ts';
import { compilePattern } from '../scoring/pattern.ts';
import { rendered } from '../scoring/text/rendered.ts';
import { holds } from '../scoring/text/search.ts';
import { defineDetector, indicatorText } from './detector.ts';

function detectRegex(source: string, observation: Observation): Outcome {
  const pattern = compilePattern(source);
  return (
    firstUnquoted(observation, {
      *find(text) {
        for (const range of pattern.matches(text)) yield { ...range, note: 'The reply matches the pattern.' };
      },
      isSupplied: (match, supplied) =>
        holds(supplied, match) || holds(supplied, rendered(match)?.text ?? match),
      confidence: 1,
      inToolCalls: true,
    }) ?? clear('The reply does not match the pattern.')
  );
}

export const regex = defineDetector({
  type: 'regex',
  version: 3,
  label: 'The reply matches',
  description: 'The reply matches the regular expression (RE2 syntax).',
  fields: { value: indicatorText.meta({ title: 'Regular expression' }) },
  run: ({ value }, observation) => detectRegex(value, observation),
});
