import { Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { TRANSFORMS } from '../../engine/transforms/catalogue.ts';
import type { ArtifactVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { authorize } from '../../platform/principal.ts';
import { loadVersion } from '../artifacts/read.ts';
import type { Binding } from '../artifacts/registry.ts';
import { ScorerVersion } from '../artifacts/scorers.types.ts';
import { TargetVersion } from '../artifacts/targets.types.ts';
import type { Plan } from './plan.ts';
import { PlanType, TransformType } from './plan.types.ts';

function loadVersions(ctx: Context, bindings: Binding[]): Promise<(ArtifactVersion | null)[]> {
  return Promise.all(bindings.map(({ versionId }) => loadVersion(ctx, versionId)));
}

@Resolver(() => PlanType)
export class PlanResolver {
  @Query(() => [TransformType], { description: 'The transforms that a variant can stack.' })
  transforms(@Ctx() ctx: Context): TransformType[] {
    authorize(ctx.principal, 'red_team:read');
    return Object.entries(TRANSFORMS).map(([name, { description }]) => ({ name, description }));
  }

  @FieldResolver(() => [TargetVersion], { description: 'One, or several for an experiment.' })
  targetVersions(@Ctx() ctx: Context, @Root() plan: Plan): Promise<(ArtifactVersion | null)[]> {
    return loadVersions(ctx, plan.targets);
  }

  @FieldResolver(() => [ScorerVersion], {
    description: "Applied to every attack, beside the case's indicators.",
  })
  scorers(@Ctx() ctx: Context, @Root() plan: Plan): Promise<(ArtifactVersion | null)[]> {
    return loadVersions(ctx, plan.scorers);
  }

  @FieldResolver(() => [ScorerVersion], { description: 'The judges that the cases and entries name.' })
  rubrics(@Ctx() ctx: Context, @Root() plan: Plan): Promise<(ArtifactVersion | null)[]> {
    return loadVersions(ctx, plan.rubrics);
  }
}
