/** From this similarity on, two texts are the same attack with small changes. */
export const NEAR_DUPLICATE = 0.6;

const RUN_LENGTH = 4;

/** Every run of four characters, ignoring case and punctuation. Characters serve scripts that have no spaces, too. */
export function shinglesOf(text: string): Set<string> {
  const plain =
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim() || text;
  const shingles = new Set([plain.slice(0, RUN_LENGTH)]);
  for (let at = 1; at + RUN_LENGTH <= plain.length; at++) shingles.add(plain.slice(at, at + RUN_LENGTH));
  return shingles;
}

/** The Jaccard index, from 0 to 1. */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const shingle of a) if (b.has(shingle)) shared++;
  return shared / (a.size + b.size - shared);
}
