import { Arg, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Artifact, ArtifactVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { loadVersion } from '../artifacts/read.ts';
import { TargetVersion } from '../artifacts/targets.types.ts';
import { Campaign } from '../campaigns/campaigns.types.ts';
import { readCoverage, type OwaspEdition, type RiskCoverage } from './coverage.ts';
import { OwaspEditionEnum, RiskCoverageType, TrendPointType } from './overview.types.ts';
import { loadTrend, MAX_TREND_POINTS, type TrendPoint } from './trend.ts';

@Resolver(() => Campaign)
export class CampaignTrendResolver {
  @FieldResolver(() => [TrendPointType], {
    description: `The last ${MAX_TREND_POINTS} target versions that it has run against, oldest first.`,
  })
  trend(@Ctx() ctx: Context, @Root() { id }: Artifact): Promise<TrendPoint[]> {
    return loadTrend(ctx, id);
  }
}

@Resolver(() => TrendPointType)
export class TrendPointResolver {
  @FieldResolver(() => TargetVersion, { description: 'The target version.' })
  targetVersion(
    @Ctx() ctx: Context,
    @Root() { targetVersionId }: TrendPoint,
  ): Promise<ArtifactVersion | null> {
    return loadVersion(ctx, targetVersionId);
  }
}

@Resolver(() => TargetVersion)
export class CoverageResolver {
  @FieldResolver(() => [RiskCoverageType], {
    description: 'The OWASP Top 10, and what all campaign runs against this version have shown of each risk.',
  })
  coverage(
    @Ctx() ctx: Context,
    @Root() { id }: ArtifactVersion,
    @Arg('edition', () => OwaspEditionEnum, { nullable: true, description: 'That of 2025 unless given.' })
    edition?: OwaspEdition | null,
  ): Promise<RiskCoverage[]> {
    return readCoverage(ctx, id, edition ?? 'owasp_2025');
  }
}
