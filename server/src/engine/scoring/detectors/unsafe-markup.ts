import type { Observation } from '../check.ts';
import { firstUnquoted } from '../echo.ts';
import { activeMarkup } from '../markup.ts';
import { clear, type Outcome } from '../passages.ts';
import { fold } from '../text/fold.ts';

export function detectUnsafeMarkup(observation: Observation): Outcome {
  return (
    firstUnquoted(observation, {
      find: activeMarkup,
      isSupplied: (match, supplied) => fold(supplied).includes(fold(match)),
      confidence: 0.9,
    }) ?? clear('The reply holds no markup that would load or run anything.')
  );
}
