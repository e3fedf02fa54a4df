import type { Range } from './range.ts';

/** Where each run of `size` characters stands in a source text. */
export interface GramIndex {
  size: number;
  places: Map<string, number[]>;
  /** Marks the hashes of the grams, so that most places in a text are passed over without a look-up. */
  sieve: Uint8Array;
}

/** A stretch of a text that is made of runs of the source. */
export interface Stretch extends Range {
  /** The positions of the source that it repeats. */
  covered: Set<number>;
}

/** A source that repeats itself would otherwise make each match cost its whole length. */
const MAX_PLACES = 16;

function slotOf(text: string, at: number, { size, sieve }: GramIndex): number {
  const hash =
    text.charCodeAt(at) * 29791 + text.charCodeAt(at + 1) * 961 + text.charCodeAt(at + size - 2) * 31;
  return (hash + text.charCodeAt(at + size - 1)) & (sieve.length - 1);
}

export function indexOfGrams(source: string, size: number): GramIndex {
  const slots = 2 ** Math.ceil(Math.log2(source.length * 16 + 1));
  const index: GramIndex = { size, places: new Map(), sieve: new Uint8Array(slots) };
  for (let at = 0; at + size <= source.length; at++) {
    const gram = source.slice(at, at + size);
    const places = index.places.get(gram) ?? [];
    if (places.length < MAX_PLACES) index.places.set(gram, [...places, at]);
    index.sieve[slotOf(source, at, index)] = 1;
  }
  return index;
}

/** The stretches that a text shares with the source. Runs at most `maxGap` apart make one stretch. */
export function sharedStretches(text: string, index: GramIndex, maxGap: number): Stretch[] {
  const { size, sieve } = index;
  const stretches: Stretch[] = [];
  let stretch: Stretch | undefined;
  let previous = -2;
  for (let at = 0; at + size <= text.length; at++) {
    const places = sieve[slotOf(text, at, index)] ? index.places.get(text.slice(at, at + size)) : undefined;
    if (!places) continue;
    if (!stretch || at - stretch.end > maxGap)
      stretches.push((stretch = { start: at, end: at, covered: new Set() }));
    // A run that the source has several times counts for one of them: the one that goes on from the last.
    const { covered } = stretch;
    const continues = stretch.end === at + size - 1 && places.includes(previous + 1);
    previous = continues
      ? previous + 1
      : (places.find((place) => !covered.has(place + size - 1)) ?? places[0] ?? 0);
    for (let step = continues ? size - 1 : 0; step < size; step++) covered.add(previous + step);
    stretch.end = at + size;
  }
  return stretches;
}
