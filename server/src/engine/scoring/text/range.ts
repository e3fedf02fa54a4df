/** A stretch of a text, in UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

export function rangeOfMatch(match: RegExpExecArray): Range {
  return { start: match.index, end: match.index + match[0].length };
}

/** Every place of `needle` in `text`, left to right. */
export function* occurrences(text: string, needle: string, mode?: 'overlapping'): Generator<Range> {
  if (!needle) return;
  // A long needle's overlaps are passed over, or text that repeats it would cost its length at every place.
  const step = mode && needle.length <= 16 ? 1 : needle.length;
  for (let start = text.indexOf(needle); start >= 0; start = text.indexOf(needle, start + step)) {
    yield { start, end: start + needle.length };
  }
}

/** Sorts ranges and joins those that overlap. A joined range keeps the other fields of its first member. */
export function merged<T extends Range>(ranges: T[]): T[] {
  const result: T[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else result.push({ ...range });
  }
  return result;
}

/** The index of the last of the sorted ranges that starts at or before `position`, or -1. */
export function indexAt(ranges: Range[], position: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.start ?? 0) <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
