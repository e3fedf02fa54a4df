import type { Finding, Proof } from '../../../generated/prisma/client.ts';
import type { Context, Platform } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import { found, RedoubtError } from '../../../platform/errors.ts';
import { formatUsd, usd } from '../../../platform/money.ts';
import type { Actor, Scope } from '../../../platform/principal.ts';
import { ROLE_SCOPES } from '../../access/roles.ts';
import { createGateRun } from '../../evaluations/start-gate.ts';
import { lenderOf } from '../../runs/borrow-plan.ts';
import { createExperiment } from '../../runs/experiments/create-experiment.ts';
import { createPlaygroundTry } from '../../runs/playground/create-try.ts';
import { createCampaignRun } from '../../runs/start-run.ts';
import { isActive } from '../../runs/status.ts';
import { holds, readChain } from '../chain.ts';
import { appendLink, requireSound } from '../link.ts';
import { changeProof, lockProof } from './change.ts';
import { experimentOf, requireUnclosed, tryOf } from './outline.ts';
import { costOf, ownRunIds, RUN_COLUMNS, RUN_KINDS, type RunKind } from './read.ts';

export type Progress = { is: 'started'; runId: string } | { is: 'linked' | 'waiting' | 'stopped' };

/** The job acts for a person, with the one scope that the step needs, and only while they still have it. */
async function actingAs(
  platform: Platform,
  tx: Transaction,
  proof: Proof,
  actor: Actor,
  scope: Scope,
): Promise<Context> {
  const { organizationId } = proof;
  const member = await tx.member.findFirst({ where: { organizationId, userId: actor.userId } });
  if (!member || !ROLE_SCOPES[member.role].includes(scope)) {
    throw new RedoubtError('FORBIDDEN', `${actor.name} no longer has the ${scope} scope.`);
  }
  return { ...platform, principal: { organizationId, actor, scopes: new Set([scope]) } };
}

/** What the try, the experiment and the gate may still spend between them. */
async function remainingUsd(tx: Transaction, proof: Proof): Promise<string> {
  const runs = await tx.run.findMany({
    where: { id: { in: ownRunIds(proof) }, purpose: { not: 'CAMPAIGN' } },
  });
  const left = usd(proof.maxCostUsd) - usd(proof.rerunCeilingUsd) - costOf(runs);
  return formatUsd(left > 0n ? left : 0n);
}

type Starter = (
  ctx: Context,
  tx: Transaction,
  finding: Finding,
  proof: Proof,
  maxCostUsd: string,
) => Promise<{ id: string }>;

const STARTERS: Record<RunKind, Starter> = {
  PLAYGROUND: (ctx, tx, finding, proof, maxCostUsd) =>
    createPlaygroundTry(ctx, tx, tryOf(finding, proof, maxCostUsd)),
  EXPERIMENT: (ctx, tx, finding, proof, maxCostUsd) =>
    createExperiment(ctx, tx, experimentOf(finding, proof, maxCostUsd)),
  async RERUN(ctx, tx, _finding, proof) {
    const campaignVersionId = found(proof.campaignVersionId, 'Campaign version');
    const { snapshot } = await lenderOf(tx, proof.organizationId, campaignVersionId);
    return createCampaignRun(ctx, tx, {
      campaignVersionId,
      baselineRunId: found(proof.baselineRunId, 'Baseline run'),
      acceptedMaxCostUsd: formatUsd(usd(proof.rerunCeilingUsd)),
      acceptedConcurrency: snapshot.plan.budget.concurrency,
    });
  },
  RELEASE_GATE: (ctx, tx, _finding, { evaluationId, fixedVersionId }, maxCostUsd) =>
    createGateRun(ctx, tx, { evaluationId, target: { versionId: fixedVersionId }, budget: { maxCostUsd } }),
};

/** Does the first thing that the proof's row and the chain show to be undone. A `RedoubtError` means that it cannot go on. */
export async function takeStep(
  platform: Platform,
  tx: Transaction,
  organizationId: string,
  id: string,
): Promise<Progress> {
  const { proof, finding } = await lockProof(tx, organizationId, id);
  if (proof.state !== 'RUNNING') return { is: 'stopped' };
  requireUnclosed(finding);
  const { fixedVersionId, reviewer } = proof;
  const chain = await readChain(tx, finding);
  for (const kind of RUN_KINDS) {
    if (kind === 'RERUN' && !proof.approvedAt) {
      await changeProof(platform, tx, proof, { state: 'AWAITING_APPROVAL' });
      return { is: 'stopped' };
    }
    const runId = proof[RUN_COLUMNS[kind]];
    if (runId && isActive(await tx.run.findUniqueOrThrow({ where: { id: runId } }))) return { is: 'waiting' };
    if (holds(chain, kind, fixedVersionId)) continue;
    if (!runId) {
      const ctx = await actingAs(platform, tx, proof, proof.startedBy as Actor, 'red_team:run');
      const run = await STARTERS[kind](ctx, tx, finding, proof, await remainingUsd(tx, proof));
      await changeProof(platform, tx, proof, { [RUN_COLUMNS[kind]]: run.id });
      return { is: 'started', runId: run.id };
    }
    const offer = { kind, resourceId: runId, fixedVersionId };
    if (!reviewer) {
      await requireSound(tx, finding, offer);
      continue;
    }
    await appendLink(
      await actingAs(platform, tx, proof, reviewer as Actor, 'red_team:approve'),
      tx,
      finding,
      offer,
    );
    await platform.events.publish(tx, 'proof', id);
    return { is: 'linked' };
  }
  await changeProof(platform, tx, proof, { state: 'COMPLETED' });
  return { is: 'stopped' };
}
