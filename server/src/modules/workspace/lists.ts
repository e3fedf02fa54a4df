import type { Artifact, CampaignVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { paginate, type Page, type PageArgs } from '../../platform/pagination.ts';

export function listAllCampaignVersions(ctx: Context, args: PageArgs): Promise<Page<CampaignVersion>> {
  const where = { organizationId: ctx.principal.organizationId };
  return paginate(
    args,
    (page) => ctx.db.campaignVersion.findMany({ where, orderBy: { id: 'desc' }, ...page }),
    () => ctx.db.campaignVersion.count({ where }),
  );
}

export const MAX_TESTED_CAMPAIGNS = 50;

/** Campaigns with an ended run that got a reply, the one that ran last first. */
export function listTestedCampaigns({ db, principal }: Context): Promise<Artifact[]> {
  return db.$queryRaw`
    SELECT campaign.* FROM artifacts campaign, LATERAL (
      SELECT id FROM runs
      WHERE (runs."organizationId", runs."campaignId") = (campaign."organizationId", campaign.id)
        AND status NOT IN ('QUEUED', 'RUNNING')
        AND EXISTS (SELECT FROM run_tallies WHERE "runId" = runs.id AND verdict <> 'ERROR' AND count > 0)
      ORDER BY id DESC LIMIT 1) last
    WHERE campaign."organizationId" = ${principal.organizationId} AND kind = 'campaign'
    ORDER BY last.id DESC LIMIT ${MAX_TESTED_CAMPAIGNS}`;
}
