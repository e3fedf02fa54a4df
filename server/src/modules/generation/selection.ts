import { keyOf } from '../../engine/generation/candidate.ts';
import type { GeneratedCandidate } from '../../generated/prisma/client.ts';
import { conflict } from '../../platform/errors.ts';
import { candidateOf, type GenerationRecord } from './receipt.ts';

/** A verified generation, and the candidates that a reviewer approved, in generation order. */
export interface Selection {
  generation: GenerationRecord;
  approved: GeneratedCandidate[];
  threshold: number;
}

export interface Sorted {
  created: GeneratedCandidate[];
  skipped: GeneratedCandidate[];
}

/** A candidate whose key is taken is skipped if what is there is the same in every way, and a conflict otherwise. */
export function sortOut<Present>(
  approved: GeneratedCandidate[],
  byKey: ReadonlyMap<string, Present>,
  isSame: (candidate: GeneratedCandidate, present: Present) => boolean,
): Sorted {
  const sorted: Sorted = { created: [], skipped: [] };
  for (const candidate of approved) {
    const key = keyOf(candidateOf(candidate));
    const present = byKey.get(key);
    if (present && !isSame(candidate, present)) {
      throw conflict(
        `Candidate ${candidate.position + 1} is already there as "${key}", with other content, provenance, review or ` +
          'judge settings. Nothing was imported.',
        { candidateId: candidate.id, key },
      );
    }
    sorted[present ? 'skipped' : 'created'].push(candidate);
  }
  return sorted;
}
