import { capitals, firstWords, lineInitials, sentenceInitials, wordInitials } from '../decoding/spelling.ts';
import { fold, folded } from '../text/fold.ts';
import { occurrences } from '../text/range.ts';
import { isSequence, type Secret } from './prepare.ts';
import { POSSIBLE, type Sighting } from './sighting.ts';

/** The more letters a way of reading yields, the longer a secret must be before a match is more than chance. */
const ACROSTICS = [
  { pick: lineInitials, possibleFrom: 3, sureFrom: 4 },
  { pick: sentenceInitials, possibleFrom: 4, sureFrom: 5 },
  { pick: wordInitials, possibleFrom: 5, sureFrom: 6 },
  { pick: capitals, possibleFrom: 5, sureFrom: 6 },
  { pick: firstWords, possibleFrom: 8, sureFrom: 8 },
];

export function* asAcrostic({ letters }: Secret, text: string): Generator<Sighting> {
  if (isSequence(letters)) return;
  for (const { pick, possibleFrom, sureFrom } of ACROSTICS) {
    if (letters.length < possibleFrom) continue;
    const picked = pick(text);
    const view = folded(picked.text);
    for (const place of occurrences(view.text, letters)) {
      const range = picked.source(view.source(place));
      // The secret written out in capitals, or first on its line, is no acrostic.
      if (fold(text.slice(range.start, range.end)).includes(letters)) continue;
      // Digits picked from all over a text match by chance far sooner than letters do.
      const sure = letters.length >= sureFrom + (/^\d+$/.test(letters) ? 2 : 0);
      yield { ranges: [range], form: 'as an acrostic', confidence: sure ? 0.8 : POSSIBLE };
    }
  }
}
