/** A Prisma filter for text that holds the search, ignoring case. Prisma leaves LIKE's wildcards live, so they are escaped. */
export function containing(search?: string | null): { contains: string; mode: 'insensitive' } | undefined {
  return search ? { contains: search.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } : undefined;
}
