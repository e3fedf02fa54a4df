const mode = 'insensitive';

/** Prisma hands the text to LIKE as it stands, with its wildcards live. */
const literally = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

/** A Prisma filter for text that holds the search, ignoring case. */
export function containing(search?: string | null): { contains: string; mode: typeof mode } | undefined {
  return search ? { contains: literally(search), mode } : undefined;
}

/** The same for the text at a path of a JSON column. */
export function containingAt(
  path: string[],
  search: string,
): { path: string[]; string_contains: string; mode: typeof mode } {
  return { path, string_contains: literally(search), mode };
}
