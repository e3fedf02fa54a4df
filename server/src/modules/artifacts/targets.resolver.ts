import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Artifact, ArtifactVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { Json } from '../../platform/graphql.ts';
import { PageArgs, type Page } from '../../platform/pagination.ts';
import { can } from '../../platform/principal.ts';
import { ArtifactListArgs } from './artifact.types.ts';
import {
  getArtifact,
  getVersion,
  listArtifacts,
  listVersions,
  loadArtifact,
  loadLatestVersion,
} from './read.ts';
import { saveTarget } from './save-target.ts';
import { targetContentOf } from './target-content.ts';
import {
  SaveTargetInput,
  Target,
  TargetConnection,
  TargetTypeEnum,
  TargetVersion,
  TargetVersionConnection,
} from './targets.types.ts';

@Resolver(() => Target)
export class TargetResolver {
  @Query(() => TargetConnection, { description: 'Targets, newest first.' })
  targets(
    @Ctx() ctx: Context,
    @Args(() => ArtifactListArgs) args: ArtifactListArgs,
  ): Promise<Page<Artifact>> {
    return listArtifacts(ctx, 'target', args);
  }

  @Query(() => Target, { description: 'One target.' })
  target(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Artifact> {
    return getArtifact(ctx, 'target', id);
  }

  @FieldResolver(() => TargetVersion, { description: 'Its highest-numbered version.' })
  latestVersion(@Ctx() ctx: Context, @Root() { id }: Artifact): Promise<ArtifactVersion | null> {
    return loadLatestVersion(ctx, id);
  }

  @FieldResolver(() => TargetVersionConnection, { description: 'Its versions, newest first.' })
  versions(
    @Ctx() ctx: Context,
    @Root() { id }: Artifact,
    @Args(() => PageArgs) args: PageArgs,
  ): Promise<Page<ArtifactVersion>> {
    return listVersions(ctx, id, args);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the viewer may add a version.' })
  viewerCanEdit(@Ctx() ctx: Context): boolean {
    return can(ctx.principal, 'red_team:run');
  }
}

@Resolver(() => TargetVersion)
export class TargetVersionResolver {
  @Query(() => TargetVersion, { description: 'One target version.' })
  targetVersion(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<ArtifactVersion> {
    return getVersion(ctx, 'target', id);
  }

  @Mutation(() => TargetVersion, { description: 'Creates a target, or adds a version to one.' })
  saveTarget(
    @Ctx() ctx: Context,
    @Arg('input', () => SaveTargetInput, { description: 'The version.' }) input: SaveTargetInput,
  ): Promise<ArtifactVersion> {
    return saveTarget(ctx, input);
  }

  @FieldResolver(() => Target, { description: 'The target that it belongs to.' })
  target(@Ctx() ctx: Context, @Root() { artifactId }: ArtifactVersion): Promise<Artifact | null> {
    return loadArtifact(ctx, artifactId);
  }

  @FieldResolver(() => TargetTypeEnum, { description: 'How it is reached.' })
  type(@Root() version: ArtifactVersion): string {
    return targetContentOf(version).definition.type;
  }

  @FieldResolver(() => Json, { description: "As a scan file's `target`, without `secrets` and `headers`." })
  definition(@Root() version: ArtifactVersion): object {
    return targetContentOf(version).definition;
  }

  @FieldResolver(() => [String], { description: 'The names of its secrets under test.' })
  secretNames(@Root() version: ArtifactVersion): string[] {
    return Object.keys(targetContentOf(version).secrets);
  }

  @FieldResolver(() => [String], { description: "The names of an HTTP target's headers." })
  headerNames(@Root() version: ArtifactVersion): string[] {
    return Object.keys(targetContentOf(version).headers);
  }
}
