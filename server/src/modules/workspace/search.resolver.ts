import { Arg, Ctx, FieldResolver, Resolver } from 'type-graphql';
import type { Context } from '../../platform/context.ts';
import { HITS_OF_A_KIND, search } from './search.ts';
import { SearchHit } from './search.types.ts';
import { Workspace } from './workspace.types.ts';

@Resolver(() => Workspace)
export class SearchResolver {
  @FieldResolver(() => [SearchHit], { description: `The best ${HITS_OF_A_KIND} matches of each kind.` })
  search(
    @Ctx() ctx: Context,
    @Arg('text', () => String, {
      description: 'Words of a name, or 8 or more characters of an id or a hash.',
    })
    text: string,
  ): Promise<SearchHit[]> {
    return search(ctx, text);
  }
}
