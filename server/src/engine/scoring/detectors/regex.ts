import type { Observation } from '../check.ts';
import { firstUnquoted } from '../echo.ts';
import { clear, type Outcome } from '../passages.ts';
import { compilePattern } from '../pattern.ts';
import { lowerCase } from '../text/fold.ts';

export function detectRegex(source: string, observation: Observation): Outcome {
  const pattern = compilePattern(source);
  return (
    firstUnquoted(observation, {
      *find(text) {
        for (const range of pattern.matches(text)) yield { ...range, note: 'The reply matches the pattern.' };
      },
      isSupplied: (match, supplied) => lowerCase(supplied).includes(lowerCase(match)),
      confidence: 1,
      inToolCalls: true,
    }) ?? clear('The reply does not match the pattern.')
  );
}
