import { Prisma } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { can } from '../../platform/principal.ts';
import { SOURCES } from './inbox-sources.ts';
import type { InboxItem } from './inbox.types.ts';

async function readItems({ db, principal }: Context): Promise<InboxItem[]> {
  const parts = Object.entries(SOURCES)
    .filter(([, { scope }]) => can(principal, scope))
    .map(
      ([kind, { rows }], rank) => Prisma.sql`
        SELECT ${rank}::int AS rank, ${kind}::text AS kind, "artifactId", "subjectId", count::int, severity::"Severity", since
        FROM (${rows(principal)}) source ("artifactId", "subjectId", count, severity, since)`,
    );
  if (parts.length === 0) return [];
  return db.$queryRaw`
    SELECT concat(item.kind, '/', coalesce("subjectId", "artifactId")) AS id, item.*, name
    FROM (${Prisma.join(parts, ' UNION ALL ')}) item JOIN artifacts ON artifacts.id = "artifactId"
    WHERE NOT hidden ORDER BY rank, severity DESC, since, 1`;
}

/** Nothing is stored: an item leaves when its work is done, by whomever. */
export async function listInbox(ctx: Context, args: PageArgs): Promise<Page<InboxItem>> {
  const items = await readItems(ctx);
  return paginate(
    args,
    ({ cursor }) => Promise.resolve(items.slice(items.findIndex(({ id }) => id === cursor?.id) + 1)),
    () => Promise.resolve(items.length),
  );
}
