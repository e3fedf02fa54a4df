import type { ArtifactVersion, Finding, LinkKind, RunPurpose } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { getFinding } from '../findings/read.ts';
import { planOf } from '../runs/create-run.ts';
import { offerProblems, readChain, type LinkProblem, type Offer } from './chain.ts';

const OPTIONS_SHOWN = 20;

const PURPOSES: Partial<Record<LinkKind, RunPurpose>> = {
  PLAYGROUND: 'PLAYGROUND',
  EXPERIMENT: 'EXPERIMENT',
  RERUN: 'CAMPAIGN',
  RELEASE_GATE: 'GATE',
};

/** A run that could be linked, with what would be wrong if it were. */
export type LinkOption = Offer & { problems: LinkProblem[]; supportsAcceptedRisk: boolean };

/** Of the saved versions that the run tried, the preferred one or else the newest. The one that gave in comes last. */
export async function fixTriedBy(
  db: Transaction,
  { organizationId, targetVersionId }: Finding,
  runId: string,
  preferredId: string | null,
): Promise<string> {
  const run = await db.run.findFirst({ where: { organizationId, id: runId } });
  const weak = await db.artifactVersion.findUniqueOrThrow({ where: { id: targetVersionId } });
  const hashes = run ? planOf(run).targets.map(({ contentHash }) => contentHash) : [];
  const tried: Pick<ArtifactVersion, 'id'>[] = await db.artifactVersion.findMany({
    where: { artifactId: weak.artifactId, contentHash: { in: hashes, not: weak.contentHash } },
    orderBy: { number: 'desc' },
    select: { id: true },
  });
  return (tried.find(({ id }) => id === preferredId) ?? tried[0] ?? weak).id;
}

/** The newest runs of the kind that ran the finding's case. */
export async function listLinkOptions(
  ctx: Context,
  findingId: string,
  kind: LinkKind,
): Promise<LinkOption[]> {
  const finding = await getFinding(ctx, findingId);
  const purpose = PURPOSES[kind];
  if (!purpose) return [];
  const runs = await ctx.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM runs
    WHERE "organizationId" = ${finding.organizationId} AND purpose::text = ${purpose}
      AND (purpose <> 'CAMPAIGN' OR ("campaignId" = ${finding.campaignId} AND "baselineRunId" IS NOT NULL))
      AND EXISTS (
        SELECT FROM run_subjects WHERE "runId" = runs.id AND "caseHash" = ANY(
          ${finding.caseHash}::text || ARRAY(SELECT "caseHash" FROM candidate_cases WHERE "findingId" = ${findingId})))
    ORDER BY id DESC LIMIT ${OPTIONS_SHOWN}`;
  const chain = await readChain(ctx.db, finding);
  const options: LinkOption[] = [];
  for (const { id: resourceId } of runs) {
    const fixedVersionId = await fixTriedBy(ctx.db, finding, resourceId, chain.fixedVersionId);
    const offer = { kind, resourceId, fixedVersionId };
    const supportsAcceptedRisk =
      kind === 'RELEASE_GATE' &&
      (await offerProblems(ctx.db, findingId, { ...offer, fixedVersionId: null })).length === 0;
    options.push({ ...offer, problems: await offerProblems(ctx.db, findingId, offer), supportsAcceptedRisk });
  }
  return options;
}
