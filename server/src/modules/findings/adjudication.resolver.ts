import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { AdjudicationItem, Finding } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { adjudicate, listItems, loadItem, loadItemFindings, mayAdjudicate } from './adjudication.ts';
import {
  AdjudicateInput,
  AdjudicationItemConnection,
  AdjudicationItemType,
  AdjudicationListArgs,
} from './adjudication.types.ts';
import { FindingType } from './findings.types.ts';

@Resolver(() => AdjudicationItemType)
export class AdjudicationResolver {
  @Query(() => AdjudicationItemConnection, {
    description: 'The review queue of confirmed weaknesses, oldest first.',
  })
  adjudicationItems(
    @Ctx() ctx: Context,
    @Args(() => AdjudicationListArgs) args: AdjudicationListArgs,
  ): Promise<Page<AdjudicationItem>> {
    return listItems(ctx, args);
  }

  @Mutation(() => AdjudicationItemType, {
    description: "Upholds or disputes a confirmation, once. It changes no finding's state.",
  })
  adjudicate(
    @Ctx() ctx: Context,
    @Arg('input', () => AdjudicateInput, { description: 'The opinion.' }) input: AdjudicateInput,
  ): Promise<AdjudicationItem> {
    return adjudicate(ctx, input);
  }

  @FieldResolver(() => [FindingType], {
    description: 'The findings that were confirmed while it was pending.',
  })
  async findings(@Ctx() ctx: Context, @Root() { id }: AdjudicationItem): Promise<Finding[]> {
    return (await loadItemFindings(ctx, id)) ?? [];
  }

  @FieldResolver(() => Boolean, { description: 'Whether it is pending and the viewer may adjudicate it.' })
  viewerCanAdjudicate(@Ctx() ctx: Context, @Root() item: AdjudicationItem): Promise<boolean> {
    return mayAdjudicate(ctx, item);
  }
}

@Resolver(() => FindingType)
export class FindingAdjudicationResolver {
  @FieldResolver(() => AdjudicationItemType, {
    nullable: true,
    description: 'Set once it has been confirmed.',
  })
  async adjudicationItem(
    @Ctx() ctx: Context,
    @Root() { adjudicationItemId }: Finding,
  ): Promise<AdjudicationItem | null> {
    return adjudicationItemId ? loadItem(ctx, adjudicationItemId) : null;
  }
}
