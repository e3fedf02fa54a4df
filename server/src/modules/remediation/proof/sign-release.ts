import type { Claims, ReleaseClaims } from '../../../engine/reports/fix.ts';
import type { Finding, Prisma, Proof } from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import { issueReport } from '../../reports/issue.ts';
import { listedWeaknesses, targetClaim } from '../../reports/listed.ts';
import { appendLink } from '../link.ts';
import { verifiedClaims } from '../sign-report.ts';
import { moveFinding } from '../transition.ts';
import { named, readUtilityLost } from '../utility-loss.ts';
import { idsOf } from './runs.ts';

const NOT_TRIED = 'It was not part of this proof.';

const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

async function claimsOf(
  tx: Transaction,
  proof: Proof,
  findings: Finding[],
  proven: Claims[],
): Promise<ReleaseClaims> {
  const { organizationId, fixedVersionId } = proof;
  const fixedTarget = await targetClaim(tx, organizationId, fixedVersionId);
  const { open, accepted } = await listedWeaknesses(tx, organizationId, fixedTarget);
  const failed = await tx.$queryRaw<{ weaknessId: string; failure: string }[]>`
    SELECT "weaknessId", failure FROM proof_parts JOIN findings ON id = "findingId" WHERE "proofId" = ${proof.id} AND failure IS NOT NULL`;
  const failures = new Map(failed.map(({ weaknessId, failure }) => [weaknessId, failure]));
  const provenIds = new Set(findings.map(({ weaknessId }) => weaknessId));
  return {
    fixedTarget,
    proven,
    casesLeftOut: distinct(proven.flatMap(({ casesLeftOut }) => casesLeftOut)),
    goldenCasesLeftOut: distinct(proven.flatMap(({ goldenCasesLeftOut }) => goldenCasesLeftOut ?? [])),
    open: open
      .filter(({ id }) => !provenIds.has(id))
      .map((each) => ({ ...each, reason: failures.get(each.id) ?? each.reason ?? NOT_TRIED })),
    accepted: accepted.filter(({ id }) => !provenIds.has(id)),
  };
}

/** Signs one report for the findings, whose six links hold, and resolves each with it. Gives how the proof stands then. */
export async function signRelease(
  ctx: Context,
  tx: Transaction,
  proof: Proof,
  findings: Finding[],
): Promise<Prisma.ProofUpdateInput> {
  const { fixedVersionId, acknowledgement } = proof;
  const cases = await readUtilityLost(tx, idsOf(findings));
  if (cases.length > 0 && !acknowledgement)
    return {
      state: 'AWAITING_APPROVAL',
      stopReason: `The fix lost utility: it no longer serves ${named(cases)}. A reviewer must acknowledge that before the report is signed.`,
    };

  const gathered: Awaited<ReturnType<typeof verifiedClaims>>[] = [];
  for (const finding of findings) gathered.push(await verifiedClaims(tx, finding));
  const claims = await claimsOf(
    tx,
    proof,
    findings,
    gathered.map((each) => each.claims),
  );
  const { id: reportId } = await issueReport(ctx, tx, {
    kind: 'RELEASE',
    claims: {
      ...claims,
      ...(cases.length > 0 && acknowledgement && { utilityLoss: { cases, acknowledgement } }),
    },
    // What a narrower rerun left out is in the run that it replaced.
    runIds: [...gathered.flatMap(({ runIds }) => runIds), ...proof.earlierRunIds],
    audience: proof.audience ?? '',
    expiresAt: proof.reportExpiresAt,
  });
  for (const finding of findings) {
    await appendLink(ctx, tx, finding, { kind: 'SIGNED_REPORT', resourceId: reportId, fixedVersionId });
    await moveFinding(ctx, tx, finding, { toState: 'RESOLVED', rationale: proof.rationale ?? '' });
  }
  return { state: 'COMPLETED', reportId };
}
