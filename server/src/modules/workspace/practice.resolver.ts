import { Ctx, Mutation, Resolver } from 'type-graphql';
import type { Context } from '../../platform/context.ts';
import { setUpPractice, type Practice } from './practice.ts';
import { PracticeType } from './practice.types.ts';

@Resolver()
export class PracticeResolver {
  @Mutation(() => PracticeType, {
    description:
      'Sets up the scripted practice target, an approved pack and a draft campaign. Repeating it adds nothing. Needs `red_team:run` and `red_team:approve`.',
  })
  setUpPractice(@Ctx() ctx: Context): Promise<Practice> {
    return setUpPractice(ctx);
  }
}
