import { Field, ID, ObjectType } from 'type-graphql';
import { ActorType, DateTime, enumOf } from '../../platform/graphql.ts';
import { connectionOf } from '../../platform/pagination.ts';
import { ArtifactFields } from '../artifacts/artifact.types.ts';

const CampaignVersionStateEnum = enumOf('CampaignVersionState', 'Where a campaign version stands.', {
  DRAFT: 'It waits for approval and cannot run.',
  APPROVED: 'It may run. A campaign has one such version at most.',
  SUPERSEDED: 'Another version has been approved since.',
});

@ObjectType({ description: 'A standing attack on a target. Findings and reruns belong to it.' })
export class Campaign extends ArtifactFields {}

@ObjectType('CampaignVersion', {
  description: 'An immutable snapshot of all that a run needs, and its approval.',
})
export class CampaignVersionType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => CampaignVersionStateEnum, { description: 'Where it stands.' })
  state!: string;

  @Field(() => ID, { description: 'The user who first owns high and critical findings.' })
  ownerId!: string;

  @Field(() => String, { description: "That user's name." })
  ownerName!: string;

  @Field(() => ActorType, { nullable: true, description: 'Who approved it.' })
  approvedBy!: ActorType | null;

  @Field(() => String, { nullable: true, description: 'Why they approved it.' })
  approvalRationale!: string | null;

  @Field(() => DateTime, { nullable: true, description: 'When they approved it.' })
  approvedAt!: Date | null;
}

export const CampaignConnection = connectionOf(Campaign, 'Campaign');
export const CampaignVersionConnection = connectionOf(CampaignVersionType, 'CampaignVersion');
