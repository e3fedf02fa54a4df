import type { PackVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { defineRowLoader } from '../../platform/loader.ts';
import { can } from '../../platform/principal.ts';
import { loadCaseCounts } from './read.ts';

const loadOrganization = defineRowLoader((ctx, { organizationId }) =>
  ctx.db.organization.findMany({ where: { id: organizationId } }),
);

export async function needsSeparateApprover(ctx: Context): Promise<boolean> {
  return (await loadOrganization(ctx, ctx.principal.organizationId))?.requireSeparateApprover ?? true;
}

export function canReview(ctx: Context, version: PackVersion): boolean {
  return version.state === 'DRAFT' && can(ctx.principal, 'red_team:approve');
}

export async function canApproveCases(ctx: Context, version: PackVersion): Promise<boolean> {
  if (!canReview(ctx, version)) return false;
  const { own, total } = found(await loadCaseCounts(ctx, version.id), 'Risk pack version');
  return own < total || !(await needsSeparateApprover(ctx));
}

/** Why the viewer cannot approve the version now, or null if they can. */
export async function approvalBlocker(ctx: Context, version: PackVersion): Promise<string | null> {
  if (version.state !== 'DRAFT') return `This version is already ${version.state.toLowerCase()}.`;
  if (!canReview(ctx, version)) return 'Only an admin or an owner can approve a pack.';
  const { own, proposed, rejected } = found(await loadCaseCounts(ctx, version.id), 'Risk pack version');
  if (own > 0 && (await needsSeparateApprover(ctx))) {
    return 'You added cases of this version, and this organization requires that someone else approves.';
  }
  if (proposed > 0) return `${proposed} ${proposed === 1 ? 'case waits' : 'cases wait'} for a decision.`;
  return rejected > 0 ? 'It holds rejected cases. Make a new version without them.' : null;
}
