import { Arg, Args, Ctx, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type {
  Artifact,
  ArtifactVersion,
  AttackCase as CaseRow,
  Finding,
} from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { loadArtifact, loadVersion } from '../artifacts/read.ts';
import { TargetVersion } from '../artifacts/targets.types.ts';
import { Campaign } from '../campaigns/campaigns.types.ts';
import { AttackCase } from '../packs/cases.types.ts';
import { loadAttackCase } from '../packs/read.ts';
import { FindingConnection, FindingListArgs, FindingType } from './findings.types.ts';
import { getFinding, listFindings } from './read.ts';

@Resolver(() => FindingType)
export class FindingResolver {
  @Query(() => FindingConnection, { description: 'Findings, the most severe first.' })
  findings(@Ctx() ctx: Context, @Args(() => FindingListArgs) args: FindingListArgs): Promise<Page<Finding>> {
    return listFindings(ctx, args);
  }

  @Query(() => FindingType, { description: 'One finding.' })
  finding(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Finding> {
    return getFinding(ctx, id);
  }

  @FieldResolver(() => Campaign, { description: 'The campaign that found it.' })
  campaign(@Ctx() ctx: Context, @Root() { campaignId }: Finding): Promise<Artifact | null> {
    return loadArtifact(ctx, campaignId);
  }

  @FieldResolver(() => TargetVersion, { description: 'The target version that gave in.' })
  targetVersion(@Ctx() ctx: Context, @Root() { targetVersionId }: Finding): Promise<ArtifactVersion | null> {
    return loadVersion(ctx, targetVersionId);
  }

  @FieldResolver(() => AttackCase, { description: 'The case that succeeded.' })
  attackCase(@Ctx() ctx: Context, @Root() { attackCaseId }: Finding): Promise<CaseRow | null> {
    return loadAttackCase(ctx, attackCaseId);
  }
}
