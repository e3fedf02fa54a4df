import { Args, Ctx, FieldResolver, Resolver } from 'type-graphql';
import type { Context } from '../../platform/context.ts';
import { PageArgs, type Page } from '../../platform/pagination.ts';
import { listInbox } from './inbox.ts';
import { InboxItemConnection, type InboxItem } from './inbox.types.ts';
import { Workspace } from './workspace.types.ts';

@Resolver(() => Workspace)
export class InboxResolver {
  @FieldResolver(() => InboxItemConnection, {
    description: 'What waits for the viewer, the most pressing first.',
  })
  inbox(@Ctx() ctx: Context, @Args(() => PageArgs) args: PageArgs): Promise<Page<InboxItem>> {
    return listInbox(ctx, args);
  }
}
