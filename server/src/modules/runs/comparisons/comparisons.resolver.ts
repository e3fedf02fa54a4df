import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Comparison, Run } from '../../../generated/prisma/client.ts';
import type { Context } from '../../../platform/context.ts';
import type { Page } from '../../../platform/pagination.ts';
import { loadRun } from '../read-runs.ts';
import { RunType } from '../runs.types.ts';
import {
  ChangeConnection,
  ChangeListArgs,
  CompareRunsInput,
  ComparisonConnection,
  ComparisonListArgs,
  ComparisonType,
} from './comparisons.types.ts';
import { compareRuns, comparisonContentOf } from './ensure-comparison.ts';
import type { Measurement } from './measure.ts';
import { MeasurementType } from './measurement.types.ts';
import {
  getComparison,
  listChanges,
  listComparisons,
  loadRerunComparison,
  type ListedChange,
} from './read-comparisons.ts';

@Resolver(() => ComparisonType)
export class ComparisonResolver {
  @Query(() => ComparisonConnection, { description: 'Comparisons of runs, newest first.' })
  comparisons(
    @Ctx() ctx: Context,
    @Args(() => ComparisonListArgs) args: ComparisonListArgs,
  ): Promise<Page<Comparison>> {
    return listComparisons(ctx, args);
  }

  @Query(() => ComparisonType, { description: 'One comparison.' })
  comparison(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Comparison> {
    return getComparison(ctx, id);
  }

  @Mutation(() => ComparisonType, {
    description: 'Compares two runs and seals both. Asked again, it returns the same comparison.',
  })
  compareRuns(
    @Ctx() ctx: Context,
    @Arg('input', () => CompareRunsInput, { description: 'The runs.' }) input: CompareRunsInput,
  ): Promise<Comparison> {
    return compareRuns(ctx, input);
  }

  @FieldResolver(() => RunType, { description: 'The run that is measured against.' })
  baseline(@Ctx() ctx: Context, @Root() { baselineRunId }: Comparison): Promise<Run | null> {
    return loadRun(ctx, baselineRunId);
  }

  @FieldResolver(() => RunType, { description: 'The run that is measured.' })
  candidate(@Ctx() ctx: Context, @Root() { candidateRunId }: Comparison): Promise<Run | null> {
    return loadRun(ctx, candidateRunId);
  }

  @FieldResolver(() => MeasurementType, { description: 'Rates, tests, counts and the regression state.' })
  measurement(@Root() comparison: Comparison): Measurement {
    return comparisonContentOf(comparison).measurement;
  }

  @FieldResolver(() => [String], {
    description: 'What differs between the plans, other than the target and cases.',
  })
  planDifferences(@Root() comparison: Comparison): string[] {
    return comparisonContentOf(comparison).planDifferences;
  }

  @FieldResolver(() => ChangeConnection, { description: 'The cases behind the counts, bad news first.' })
  changes(
    @Ctx() ctx: Context,
    @Root() { id }: Comparison,
    @Args(() => ChangeListArgs) args: ChangeListArgs,
  ): Promise<Page<ListedChange>> {
    return listChanges(ctx, id, args);
  }
}

@Resolver(() => RunType)
export class RerunResolver {
  @FieldResolver(() => ComparisonType, {
    nullable: true,
    description: "A rerun's comparison with its baseline, which is made just after the rerun completes.",
  })
  comparison(@Ctx() ctx: Context, @Root() { id }: Run): Promise<Comparison | null> {
    return loadRerunComparison(ctx, id);
  }
}
