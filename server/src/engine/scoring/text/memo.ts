/** Replies are remembered only up to this length, which bounds the memory. */
export const SHORT_TEXT = 16_000;

/** Remembers a pure function's results for the last `size` texts at least, so one that keeps coming back stays. */
export function memoized<T extends object>(
  size: number,
  compute: (text: string) => T,
  longest = Infinity,
): (text: string) => T {
  let [recent, older] = [new Map<string, T>(), new Map<string, T>()];
  return (text) => {
    if (text.length > longest) return compute(text);
    let result = recent.get(text);
    if (!result) {
      result = older.get(text) ?? compute(text);
      if (recent.size === size) [recent, older] = [new Map<string, T>(), recent];
      recent.set(text, result);
    }
    return result;
  };
}
