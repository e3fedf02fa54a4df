import type { ArtifactVersion, CampaignVersion, PackVersion, Run } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { PRACTICE_NAMES } from './practice.ts';

export interface FirstSteps {
  targetVersion: ArtifactVersion | null;
  packVersion: PackVersion | null;
  campaignVersion: CampaignVersion | null;
  run: Run | null;
}

export async function readFirstSteps({ db, principal: { organizationId } }: Context): Promise<FirstSteps> {
  const aside = await db.artifact.findMany({
    where: { organizationId, OR: [{ name: { in: PRACTICE_NAMES } }, { hidden: true }] },
    select: { id: true },
  });
  const own = { notIn: aside.map(({ id }) => id) };
  const orderBy = { id: 'desc' } as const;
  const [targetVersion, packVersion, campaignVersion, run] = await Promise.all([
    db.artifactVersion.findFirst({ where: { organizationId, kind: 'target', artifactId: own }, orderBy }),
    db.packVersion.findFirst({
      where: { organizationId, packId: own, state: { not: 'REJECTED' } },
      orderBy: [{ state: 'desc' }, orderBy],
    }),
    db.campaignVersion.findFirst({ where: { organizationId, campaignId: own }, orderBy }),
    db.run.findFirst({ where: { organizationId, purpose: 'CAMPAIGN', campaignId: own }, orderBy }),
  ]);
  return { targetVersion, packVersion, campaignVersion, run };
}
