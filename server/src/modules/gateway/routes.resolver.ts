import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Context } from '../../platform/context.ts';
import { found } from '../../platform/errors.ts';
import { PageArgs, type Page } from '../../platform/pagination.ts';
import { ConnectionType } from './connection.types.ts';
import type { ConnectionRow } from './endpoint.ts';
import { loadConnection } from './read-connections.ts';
import {
  ArchiveRoutingProfileInput,
  RouteModelType,
  RouteType,
  RoutingProfilePage,
  RoutingProfileType,
  SaveRoutingProfileInput,
} from './route.types.ts';
import {
  archiveRoutingProfile,
  listRoutingProfiles,
  loadRoutingProfile,
  saveRoutingProfile,
  type ProfileRow,
} from './routing-profiles.ts';

@Resolver(() => RoutingProfileType)
export class RoutingProfileResolver {
  @Query(() => RoutingProfilePage, { description: 'Routing profiles that are not archived, oldest first.' })
  routingProfiles(@Ctx() ctx: Context, @Args(() => PageArgs) page: PageArgs): Promise<Page<ProfileRow>> {
    return listRoutingProfiles(ctx, page);
  }

  @Mutation(() => RoutingProfileType, { description: 'Makes or changes a routing profile.' })
  saveRoutingProfile(
    @Ctx() ctx: Context,
    @Arg('input', () => SaveRoutingProfileInput, { description: 'The profile.' })
    input: SaveRoutingProfileInput,
  ): Promise<ProfileRow> {
    return saveRoutingProfile(ctx, input);
  }

  @Mutation(() => RoutingProfileType, { description: 'Closes a routing profile to new campaign versions.' })
  archiveRoutingProfile(
    @Ctx() ctx: Context,
    @Arg('input', () => ArchiveRoutingProfileInput, { description: 'Which one.' })
    input: ArchiveRoutingProfileInput,
  ): Promise<ProfileRow> {
    return archiveRoutingProfile(ctx, input);
  }

  @FieldResolver(() => [RouteModelType], { description: 'Its models, in the order in which they are tried.' })
  models(@Root() profile: ProfileRow): RouteModelType[] {
    return profile.steps;
  }
}

@Resolver(() => RouteType)
export class RouteResolver {
  @FieldResolver(() => RoutingProfileType, {
    nullable: true,
    description: 'The routing profile that it came from, as that is now.',
  })
  profile(@Ctx() ctx: Context, @Root() { profileId }: RouteType): Promise<ProfileRow | null> | null {
    return profileId ? loadRoutingProfile(ctx, profileId) : null;
  }
}

@Resolver(() => RouteModelType)
export class RouteModelResolver {
  @FieldResolver(() => ConnectionType, { description: 'The connection that serves it.' })
  async connection(@Ctx() ctx: Context, @Root() { connectionId }: RouteModelType): Promise<ConnectionRow> {
    return found(await loadConnection(ctx, connectionId), 'Connection');
  }
}
