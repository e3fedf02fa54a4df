type Filters = Record<string, string>;

/** The weaknesses that a figure counts. */
export function weaknessesLink(filters: Filters = {}): string {
  return `/weaknesses?${new URLSearchParams(filters).toString()}`;
}
