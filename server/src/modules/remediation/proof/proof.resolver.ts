import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root, Subscription } from 'type-graphql';
import type {
  ArtifactVersion,
  CampaignVersion,
  Evaluation,
  Proof,
} from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import { Usd } from '../../../platform/graphql.ts';
import type { Money } from '../../../platform/money.ts';
import { can, type Actor } from '../../../platform/principal.ts';
import { mayApproveWorkOf } from '../../artifacts/approval.ts';
import { loadVersion } from '../../artifacts/read.ts';
import { TargetVersion } from '../../artifacts/targets.types.ts';
import { CampaignVersionType } from '../../campaigns/campaigns.types.ts';
import { loadCampaignVersion } from '../../campaigns/read.ts';
import { EvaluationType } from '../../evaluations/evaluations.types.ts';
import { loadEvaluation } from '../../evaluations/read.ts';
import { loadRun } from '../../runs/read-runs.ts';
import { approveProof, cancelProof } from './control.ts';
import { estimateProof } from './estimate.ts';
import { DecideProofInput, ProofChoicesInput, ProveFixInput } from './proof.inputs.ts';
import { ProofEstimateType, ProofRunType, ProofType } from './proof.types.ts';
import { costOf, getProof, isLive, ownRunIds, RUN_COLUMNS, RUN_KINDS, watchProof } from './read.ts';
import { proveFix } from './start.ts';

@Resolver(() => ProofType)
export class ProofResolver {
  @Query(() => ProofType, { description: 'One proof.' })
  proof(@Ctx() ctx: Context, @Arg('id', () => ID, { description: 'Its id.' }) id: string): Promise<Proof> {
    return getProof(ctx, id);
  }

  @Query(() => ProofEstimateType, {
    description: 'What `proveFix` would do and could cost. It starts nothing.',
  })
  proofEstimate(
    @Ctx() ctx: Context,
    @Arg('input', () => ProofChoicesInput, { description: 'The fix.' }) input: ProofChoicesInput,
  ): Promise<ProofEstimateType> {
    return estimateProof(ctx, input);
  }

  @Subscription(() => ProofType, {
    description: 'The proof as it is now, and again after each step. The stream ends with the proof.',
    subscribe: ({ args, context }: { args: { proofId: string }; context: Context }) =>
      watchProof(context, args.proofId),
  })
  proofProgress(
    @Root() proof: Proof,
    @Arg('proofId', () => ID, { description: 'The proof.' }) _proofId: string,
  ): Proof {
    return proof;
  }

  @Mutation(() => ProofType, {
    description: 'Runs a try and an experiment on the fixed version, and then waits for `approveProof`.',
  })
  proveFix(
    @Ctx() ctx: Context,
    @Arg('input', () => ProveFixInput, { description: 'The fix.' }) input: ProveFixInput,
  ): Promise<Proof> {
    return proveFix(ctx, input);
  }

  @Mutation(() => ProofType, {
    description:
      "Moves the finding to remediating, promotes it and approves the rerun's campaign version. The rerun and the gate follow.",
  })
  approveProof(
    @Ctx() ctx: Context,
    @Arg('input', () => DecideProofInput, { description: 'The proof and the reason.' })
    input: DecideProofInput,
  ): Promise<Proof> {
    return approveProof(ctx, input);
  }

  @Mutation(() => ProofType, { description: 'Stops a proof and its run. Links that were made stay.' })
  cancelProof(
    @Ctx() ctx: Context,
    @Arg('input', () => DecideProofInput, { description: 'The proof and the reason.' })
    input: DecideProofInput,
  ): Promise<Proof> {
    return cancelProof(ctx, input);
  }

  @FieldResolver(() => TargetVersion, { description: 'The version that it puts to the test.' })
  fixedTargetVersion(
    @Ctx() ctx: Context,
    @Root() { fixedVersionId }: Proof,
  ): Promise<ArtifactVersion | null> {
    return loadVersion(ctx, fixedVersionId);
  }

  @FieldResolver(() => EvaluationType, { description: 'Gets the golden case, and runs the gate.' })
  evaluation(@Ctx() ctx: Context, @Root() { evaluationId }: Proof): Promise<Evaluation | null> {
    return loadEvaluation(ctx, evaluationId);
  }

  @FieldResolver(() => CampaignVersionType, {
    nullable: true,
    description: 'What the rerun runs. Null if an earlier rerun serves.',
  })
  async campaignVersion(
    @Ctx() ctx: Context,
    @Root() { campaignVersionId }: Proof,
  ): Promise<CampaignVersion | null> {
    return campaignVersionId ? loadCampaignVersion(ctx, campaignVersionId) : null;
  }

  @FieldResolver(() => [ProofRunType], { description: 'Its runs so far, in order.' })
  async runs(@Ctx() ctx: Context, @Root() proof: Proof): Promise<ProofRunType[]> {
    const runs = await Promise.all(RUN_KINDS.map((kind) => loadRun(ctx, proof[RUN_COLUMNS[kind]] ?? '')));
    return RUN_KINDS.flatMap((kind, index) => (runs[index] ? [{ kind, run: runs[index] }] : []));
  }

  @FieldResolver(() => Usd, { description: 'What its runs have cost so far.' })
  async costUsd(@Ctx() ctx: Context, @Root() proof: Proof): Promise<Money> {
    return costOf(await Promise.all(ownRunIds(proof).map((id) => loadRun(ctx, id))));
  }

  @FieldResolver(() => Boolean, { description: 'Whether it waits for approval and the viewer may give it.' })
  async viewerCanApprove(@Ctx() ctx: Context, @Root() proof: Proof): Promise<boolean> {
    if (proof.state !== 'AWAITING_APPROVAL' || !can(ctx.principal, 'red_team:approve')) return false;
    const version = await this.campaignVersion(ctx, proof);
    const draft = version?.state === 'DRAFT' ? await loadVersion(ctx, version.id) : null;
    return !draft || mayApproveWorkOf(ctx.db, ctx.principal, draft.createdBy as Actor);
  }

  @FieldResolver(() => Boolean, { description: 'Whether it has not ended and the viewer may cancel it.' })
  viewerCanCancel(@Ctx() ctx: Context, @Root() proof: Proof): boolean {
    return isLive(proof) && can(ctx.principal, 'red_team:run');
  }
}
