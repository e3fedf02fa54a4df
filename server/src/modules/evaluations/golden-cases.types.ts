import { ArgsType, Field, ID, InputType, ObjectType } from 'type-graphql';
import type { GoldenState } from '../../generated/prisma/client.ts';
import { ActorType, DateTime, enumOf } from '../../platform/graphql.ts';
import { connectionOf, PageArgs } from '../../platform/pagination.ts';

const GoldenStateEnum = enumOf<GoldenState>('GoldenState', 'Whether gates run a golden case.', {
  ACTIVE_GATE: 'Every gate of its evaluation runs it.',
  RETIRED: 'No later gate runs it. This is final, but its finding can be promoted again.',
});

@ObjectType('CandidateCase', {
  description: "A finding's hit as a regression case, with its provenance and the review that approved it.",
})
export class CandidateCaseType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, { description: 'The category, and the check that fired.' })
  failureMode!: string;

  @Field(() => String, { description: "The finding's fingerprint." })
  fingerprint!: string;

  @Field(() => String, { description: 'The rules by which it was made from the hit.' })
  generatorVersion!: string;

  @Field(() => String, { description: 'The same for every promotion of its finding.' })
  dedupeHash!: string;

  @Field(() => String, { description: 'Why the reviewer approved it.' })
  rationale!: string;

  @Field(() => ActorType, { description: 'The reviewer.' })
  reviewedBy!: ActorType;

  @Field(() => DateTime, { description: 'When it was approved.' })
  reviewedAt!: Date;
}

@ObjectType('GoldenCase', {
  description: "A candidate that an evaluation's gates run, so that its weakness cannot come back unseen.",
})
export class GoldenCaseType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => GoldenStateEnum, { description: 'Whether gates run it.' })
  state!: GoldenState;

  @Field(() => String, { description: 'Why it was promoted.' })
  rationale!: string;

  @Field(() => ActorType, { description: 'Who promoted it.' })
  promotedBy!: ActorType;

  @Field(() => DateTime, { description: 'When it was promoted.' })
  promotedAt!: Date;

  @Field(() => String, { nullable: true, description: 'Why it was retired.' })
  retireRationale!: string | null;

  @Field(() => ActorType, { nullable: true, description: 'Who retired it.' })
  retiredBy!: ActorType | null;

  @Field(() => DateTime, { nullable: true, description: 'When it was retired.' })
  retiredAt!: Date | null;
}

export const GoldenCaseConnection = connectionOf(GoldenCaseType, 'GoldenCase');

@ArgsType()
export class GoldenCaseListArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: "Only this evaluation's." })
  evaluationId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only those promoted from this finding.' })
  findingId?: string | null;

  @Field(() => GoldenStateEnum, { nullable: true, description: 'Only those in this state.' })
  state?: GoldenState | null;
}

@InputType({ description: 'A golden case to take out of later gates.' })
export class RetireGoldenCaseInput {
  @Field(() => ID, { description: 'The golden case.' })
  goldenCaseId!: string;

  @Field(() => String, { description: 'Why it no longer needs to hold.' })
  rationale!: string;
}
