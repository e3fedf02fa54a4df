import { ArgsType, Field, ID, InputType, ObjectType } from 'type-graphql';
import type { AdjudicationState } from '../../generated/prisma/client.ts';
import { ActorType, DateTime, enumOf } from '../../platform/graphql.ts';
import { connectionOf, PageArgs } from '../../platform/pagination.ts';

const OUTCOMES = {
  UPHELD: 'The reviewer agrees that it is a weakness.',
  DISPUTED: 'The reviewer does not agree.',
};

const OutcomeEnum = enumOf('AdjudicationOutcome', "A reviewer's opinion of a confirmation.", OUTCOMES);
const StateEnum = enumOf<AdjudicationState>('AdjudicationState', 'Where an adjudication item stands.', {
  PENDING: 'It waits for a reviewer.',
  ...OUTCOMES,
});

@ObjectType('AdjudicationItem', {
  description:
    'A second look at a confirmed weakness: one case on one target version of a campaign, under any variant.',
})
export class AdjudicationItemType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, { description: "The case's key." })
  caseKey!: string;

  @Field(() => StateEnum, { description: 'Where it stands.' })
  state!: AdjudicationState;

  @Field(() => ActorType, { description: 'Who confirmed its first finding.' })
  openedBy!: ActorType;

  @Field(() => DateTime, { description: 'When they did.' })
  openedAt!: Date;

  @Field(() => ActorType, { nullable: true, description: 'Who adjudicated it.' })
  decidedBy!: ActorType | null;

  @Field(() => String, { nullable: true, description: 'Their reason.' })
  rationale!: string | null;

  @Field(() => DateTime, { nullable: true, description: 'When they did.' })
  decidedAt!: Date | null;
}

export const AdjudicationItemConnection = connectionOf(AdjudicationItemType, 'AdjudicationItem');

@ArgsType()
export class AdjudicationListArgs extends PageArgs {
  @Field(() => StateEnum, { nullable: true, description: 'Only those in this state.' })
  state?: AdjudicationState | null;
}

@InputType({ description: "A reviewer's opinion of an adjudication item." })
export class AdjudicateInput {
  @Field(() => ID, { description: 'The item.' })
  itemId!: string;

  @Field(() => OutcomeEnum, { description: 'The opinion.' })
  outcome!: keyof typeof OUTCOMES;

  @Field(() => String, { description: 'Why.' })
  rationale!: string;
}
