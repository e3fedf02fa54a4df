import type { AuditRecord, Prisma } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import { containing } from '../../platform/search.ts';

export interface AuditFilter {
  search?: string | null;
  subjectId?: string | null;
  userId?: string | null;
}

export function listAuditRecords(ctx: Context, args: PageArgs & AuditFilter): Promise<Page<AuditRecord>> {
  const text = containing(args.search);
  const where: Prisma.AuditRecordWhereInput = {
    ...authorize(ctx.principal, 'org:manage'),
    subjectId: args.subjectId ?? undefined,
    actor: args.userId ? { path: ['userId'], equals: args.userId } : undefined,
    OR: text && [{ action: text }, { subjectName: text }],
  };
  return paginate(
    args,
    (page) => ctx.db.auditRecord.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.auditRecord.count({ where }),
  );
}
