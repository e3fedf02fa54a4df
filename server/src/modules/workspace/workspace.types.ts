import { Field, ObjectType } from 'type-graphql';
import { TargetVersion } from '../artifacts/targets.types.ts';
import { CampaignVersionType } from '../campaigns/campaigns.types.ts';
import { RiskPackVersion } from '../packs/packs.types.ts';
import { RunType } from '../runs/runs.types.ts';

@ObjectType({ description: 'All that the organization has: its lists, how it stands, and what waits.' })
export class Workspace {}

@ObjectType('FirstSteps', {
  description: 'The newest of each thing that a first finding takes. The practice set-up does not count.',
})
export class FirstStepsType {
  @Field(() => TargetVersion, { nullable: true, description: 'Something to attack.' })
  targetVersion!: TargetVersion | null;

  @Field(() => RiskPackVersion, {
    nullable: true,
    description: 'Attacks: an approved version if there is one, or else a draft.',
  })
  packVersion!: RiskPackVersion | null;

  @Field(() => CampaignVersionType, { nullable: true, description: 'A plan, approved or not.' })
  campaignVersion!: CampaignVersionType | null;

  @Field(() => RunType, { nullable: true, description: 'A run of any such plan.' })
  run!: RunType | null;
}
