import { Ctx, Field, Mutation, ObjectType, Resolver } from 'type-graphql';
import type { Context } from '../../platform/context.ts';
import { TargetVersion } from '../artifacts/targets.types.ts';
import { CampaignVersionType } from '../campaigns/campaigns.types.ts';
import { setUpPractice, type Practice } from './practice.ts';

@ObjectType('Practice', {
  description: 'A scripted shop assistant to practise on, with no model and no cost.',
})
class PracticeType {
  @Field(() => TargetVersion, { description: 'The revision that leaks.' })
  leakyTargetVersion!: TargetVersion;

  @Field(() => TargetVersion, { description: 'The revision that holds.' })
  fixedTargetVersion!: TargetVersion;

  @Field(() => CampaignVersionType, {
    description: 'A campaign against the leaky revision, at first a draft.',
  })
  campaignVersion!: CampaignVersionType;
}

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
