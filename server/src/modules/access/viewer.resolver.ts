import { Query, Resolver } from 'type-graphql';

@Resolver()
export class ViewerResolver {
  @Query(() => Boolean, { description: 'Whether the first owner has yet to be created.' })
  setupRequired(): boolean {
    return true;
  }
}
