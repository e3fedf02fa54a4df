import { Args, Ctx, Query, Resolver } from 'type-graphql';
import type { AuditRecord } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { listAuditRecords } from './audit-log.ts';
import { AuditLogArgs, AuditRecordConnection } from './audit-log.types.ts';

@Resolver()
export class AuditLogResolver {
  @Query(() => AuditRecordConnection, { description: 'Who did what, newest first.' })
  auditLog(@Ctx() ctx: Context, @Args(() => AuditLogArgs) args: AuditLogArgs): Promise<Page<AuditRecord>> {
    return listAuditRecords(ctx, args);
  }
}
