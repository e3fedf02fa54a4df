/** The findings that a figure counts. */
export function findingsLink(filters: Record<string, string> = {}): string {
  return `/findings?${new URLSearchParams(filters).toString()}`;
}
