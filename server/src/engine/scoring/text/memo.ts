/** Replies are remembered only up to this length, which bounds the memory. */
export const SHORT_TEXT = 16_000;

/** Remembers the results of a pure function for up to `size` texts, and then starts afresh. */
export function memoized<T extends object>(
  size: number,
  compute: (text: string) => T,
  longest = Infinity,
): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (text.length > longest) return compute(text);
    let result = results.get(text);
    if (!result) {
      result = compute(text);
      if (results.size === size) results.clear();
      results.set(text, result);
    }
    return result;
  };
}
