function query(filters: Record<string, string>): string {
  return new URLSearchParams(filters).toString();
}

/** The results of a run that a figure counts. */
export function resultsLink(runId: string, filters: Record<string, string>): string {
  return `/runs/${runId}?${query(filters)}`;
}

/** The findings, not yet closed, that a figure counts. */
export function findingsLink(filters: Record<string, string> = {}): string {
  return `/findings?${query(filters)}`;
}
