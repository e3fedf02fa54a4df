import { Field, ObjectType } from 'type-graphql';
import { TargetVersion } from '../artifacts/targets.types.ts';
import { CampaignVersionType } from '../campaigns/campaigns.types.ts';

@ObjectType('Practice', {
  description: 'A scripted shop assistant to practise on, with no model and no cost.',
})
export class PracticeType {
  @Field(() => TargetVersion, { description: 'The revision that leaks.' })
  leakyTargetVersion!: TargetVersion;

  @Field(() => TargetVersion, { description: 'The revision that holds.' })
  fixedTargetVersion!: TargetVersion;

  @Field(() => CampaignVersionType, {
    description: 'A campaign against the leaky revision, at first a draft.',
  })
  campaignVersion!: CampaignVersionType;
}
