import { Arg, Args, Ctx, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type { Artifact, PackVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { ArtifactListArgs } from '../artifacts/artifact.types.ts';
import { getArtifact, listArtifacts } from '../artifacts/read.ts';
import { PackVersionListArgs } from './inputs.types.ts';
import { RiskPack, RiskPackConnection, RiskPackVersion, RiskPackVersionConnection } from './packs.types.ts';
import { listPackVersions, loadLatestApproved, loadLatestPackVersion } from './read.ts';

@Resolver(() => RiskPack)
export class RiskPackResolver {
  @Query(() => RiskPackConnection, { description: 'Risk packs, newest first.' })
  riskPacks(
    @Ctx() ctx: Context,
    @Args(() => ArtifactListArgs) args: ArtifactListArgs,
  ): Promise<Page<Artifact>> {
    return listArtifacts(ctx, 'pack', args);
  }

  @Query(() => RiskPack, { description: 'One risk pack.' })
  riskPack(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Artifact> {
    return getArtifact(ctx, 'pack', id);
  }

  @FieldResolver(() => RiskPackVersion, { description: 'Its highest-numbered version.' })
  latestVersion(@Ctx() ctx: Context, @Root() { id }: Artifact): Promise<PackVersion | null> {
    return loadLatestPackVersion(ctx, id);
  }

  @FieldResolver(() => RiskPackVersion, {
    nullable: true,
    description: 'Its highest-numbered approved version.',
  })
  approvedVersion(@Ctx() ctx: Context, @Root() { id }: Artifact): Promise<PackVersion | null> {
    return loadLatestApproved(ctx, id);
  }

  @FieldResolver(() => RiskPackVersionConnection, { description: 'Its versions, newest first.' })
  versions(
    @Ctx() ctx: Context,
    @Root() { id }: Artifact,
    @Args(() => PackVersionListArgs) args: PackVersionListArgs,
  ): Promise<Page<PackVersion>> {
    return listPackVersions(ctx, args, id);
  }
}
