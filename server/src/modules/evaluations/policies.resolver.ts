import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { PolicyRule } from '../../engine/policies/rule.ts';
import type { Artifact, ArtifactVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { PageArgs, type Page } from '../../platform/pagination.ts';
import { can } from '../../platform/principal.ts';
import { ArtifactListArgs } from '../artifacts/artifact.types.ts';
import {
  getArtifact,
  listArtifacts,
  listVersions,
  loadArtifact,
  loadLatestVersion,
} from '../artifacts/read.ts';
import {
  PolicyRuleType,
  QualityPolicy,
  QualityPolicyConnection,
  QualityPolicyVersion,
  QualityPolicyVersionConnection,
  SaveQualityPolicyInput,
} from './policies.types.ts';
import { rulesOf } from './policy.ts';
import { savePolicy } from './save-policy.ts';
import { describeRule } from './wording.ts';

@Resolver(() => QualityPolicy)
export class PolicyResolver {
  @Query(() => QualityPolicyConnection, { description: 'Quality policies, newest first.' })
  qualityPolicies(
    @Ctx() ctx: Context,
    @Args(() => ArtifactListArgs) args: ArtifactListArgs,
  ): Promise<Page<Artifact>> {
    return listArtifacts(ctx, 'policy', args);
  }

  @Query(() => QualityPolicy, { description: 'One quality policy.' })
  qualityPolicy(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Artifact> {
    return getArtifact(ctx, 'policy', id);
  }

  @Mutation(() => QualityPolicyVersion, {
    description: 'Creates a policy, or a version of it. Evaluations keep the version that they bind.',
  })
  saveQualityPolicy(
    @Ctx() ctx: Context,
    @Arg('input', () => SaveQualityPolicyInput, { description: 'The policy.' }) input: SaveQualityPolicyInput,
  ): Promise<ArtifactVersion> {
    return savePolicy(ctx, input);
  }

  @FieldResolver(() => QualityPolicyVersion, { description: 'Its highest-numbered version.' })
  latestVersion(@Ctx() ctx: Context, @Root() { id }: Artifact): Promise<ArtifactVersion | null> {
    return loadLatestVersion(ctx, id);
  }

  @FieldResolver(() => QualityPolicyVersionConnection, { description: 'Its versions, newest first.' })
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

@Resolver(() => QualityPolicyVersion)
export class PolicyVersionResolver {
  @FieldResolver(() => QualityPolicy, { description: 'The policy that it is a version of.' })
  policy(@Ctx() ctx: Context, @Root() { artifactId }: ArtifactVersion): Promise<Artifact | null> {
    return loadArtifact(ctx, artifactId);
  }

  @FieldResolver(() => [PolicyRuleType], { description: 'All must pass.' })
  rules(@Root() version: ArtifactVersion): PolicyRule[] {
    return rulesOf(version);
  }
}

@Resolver(() => PolicyRuleType)
export class PolicyRuleResolver {
  @FieldResolver(() => String, { description: 'The rule in words.' })
  description(@Root() rule: PolicyRule): string {
    return describeRule(rule);
  }
}
