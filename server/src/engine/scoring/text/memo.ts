/** Remembers the results of a pure function for the last `size` texts that it had to work on. */
export function memoized<T extends object>(size: number, compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (!result) {
      result = compute(text);
      results.set(text, result);
      const [oldest = text] = results.keys();
      if (results.size > size) results.delete(oldest);
    }
    return result;
  };
}
