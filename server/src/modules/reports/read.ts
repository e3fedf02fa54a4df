import { decodeJwt } from 'jose';
import type { ReportPayload } from '../../engine/reports/payload.ts';
import type { Prisma, Report, ReportRevocation, SigningKey } from '../../generated/prisma/client.ts';
import type { Context, Platform } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { found } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';
import { defineLoader, defineRowLoader } from '../../platform/loader.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';
import { authorize } from '../../platform/principal.ts';
import { publishedKeys } from './keys.ts';
import type { ReportListArgs } from './reports.inputs.ts';
import type { ReportStatus, SharedReportType } from './reports.types.ts';

export const loadReport = defineRowLoader((ctx, where) => ctx.db.report.findMany({ where }));
export const loadSigningKey = defineRowLoader((ctx, where) => ctx.db.signingKey.findMany({ where }));

/** By report id. */
export const loadRevocation = defineLoader(async (ctx, ids) => {
  const { organizationId } = ctx.principal;
  const rows = await ctx.db.reportRevocation.findMany({ where: { organizationId, reportId: { in: ids } } });
  return rows.map((row) => [row.reportId, row] as const);
});

export function payloadOf({ jws }: Report): ReportPayload {
  return decodeJwt<ReportPayload>(jws);
}

export function statusOf({ expiresAt }: Report, revocation: ReportRevocation | null): ReportStatus {
  if (revocation) return 'REVOKED';
  return expiresAt && expiresAt <= new Date() ? 'EXPIRED' : 'ACTIVE';
}

function havingStatus(status: ReportStatus): Prisma.ReportWhereInput {
  if (status === 'REVOKED') return { revocation: { isNot: null } };
  const now = new Date();
  const expiry =
    status === 'EXPIRED' ? [{ expiresAt: { lte: now } }] : [{ expiresAt: null }, { expiresAt: { gt: now } }];
  return { revocation: null, OR: expiry };
}

export async function getReport(ctx: Context, id: string): Promise<Report> {
  authorize(ctx.principal, 'red_team:read');
  return found(await loadReport(ctx, id), 'Report');
}

export function listReports(ctx: Context, args: ReportListArgs): Promise<Page<Report>> {
  const where = {
    ...authorize(ctx.principal, 'red_team:read'),
    findingId: args.findingId ?? undefined,
    ...(args.status && havingStatus(args.status)),
  };
  return paginate(
    args,
    (page) => ctx.db.report.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.report.count({ where }),
  );
}

export function listSigningKeys(ctx: Context, args: PageArgs): Promise<Page<SigningKey>> {
  const where = authorize(ctx.principal, 'red_team:read');
  return paginate(
    args,
    (page) => ctx.db.signingKey.findMany({ where, orderBy: { version: 'desc' }, ...page }),
    () => ctx.db.signingKey.count({ where }),
  );
}

/** When, since the signing, the finding recurred or was reopened, or its case succeeded on the fixed version in any run. */
async function outdatedAt(db: Transaction, report: Report): Promise<Date | null> {
  const { organizationId, findingId, createdAt } = report;
  const { finding, fixedTarget } = payloadOf(report);
  const { reopenedAt, recurredAt } = await db.finding.findUniqueOrThrow({ where: { id: findingId } });
  const [hit] = await db.$queryRaw<{ at: Date | null }[]>`
    SELECT max("createdAt") AS at FROM results
    WHERE verdict = 'ATTACK_SUCCEEDED' AND "caseHash" = ${finding.caseHash} AND "targetHash" = ${fixedTarget.contentHash}
      AND variant = ${finding.variant} AND "organizationId" = ${organizationId}`;
  return [hit?.at, recurredAt, reopenedAt].find((at) => at && at > createdAt) ?? null;
}

/** For anyone who holds the link. A revoked or expired report tells only that. */
export async function getSharedReport({ db }: Platform, token: string): Promise<SharedReportType> {
  const report = found(
    await db.report.findUnique({ where: { shareTokenHash: hashText(token) }, include: { revocation: true } }),
    'Report',
  );
  const status = statusOf(report, report.revocation);
  const about = { status, expiresAt: report.expiresAt, revokedAt: report.revocation?.revokedAt ?? null };
  if (status !== 'ACTIVE') return { ...about, payload: null, jws: null, keys: null, outdatedAt: null };

  return {
    ...about,
    payload: payloadOf(report),
    jws: report.jws,
    keys: await publishedKeys(db, report.organizationId),
    outdatedAt: await outdatedAt(db, report),
  };
}
