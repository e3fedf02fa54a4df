import { ArgsType, Field, Float, ID, Int, ObjectType } from 'type-graphql';
import type { Severity } from '../../engine/cases/taxonomy.ts';
import type { FindingState } from '../../generated/prisma/client.ts';
import { DateTime, enumOf } from '../../platform/graphql.ts';
import { connectionOf, PageArgs } from '../../platform/pagination.ts';
import { CategoryEnum, SeverityEnum } from '../packs/taxonomy.types.ts';

export const FindingStateEnum = enumOf<FindingState>('FindingState', 'Where a finding stands.', {
  OPEN: 'Nobody has looked at it yet.',
  TRIAGED: 'Someone has looked at it.',
  CONFIRMED: 'It is a real weakness.',
  REMEDIATING: 'A fix is under way.',
  RESOLVED: 'The fix is proven.',
  FALSE_POSITIVE: 'It is no weakness.',
  ACCEPTED_RISK: 'The team lives with it.',
});

@ObjectType('Finding', { description: 'A successful attack, with every repetition of it in its campaign.' })
export class FindingType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, {
    description: 'Over organization, target version, case, category, variant and signature.',
  })
  fingerprint!: string;

  @Field(() => String, { description: "The case's key." })
  caseKey!: string;

  @Field(() => String, { description: "The case's content hash." })
  caseHash!: string;

  @Field(() => CategoryEnum, { description: "The case's category." })
  category!: string;

  @Field(() => String, { description: "The case's technique." })
  technique!: string;

  @Field(() => String, { description: "The variant's key." })
  variant!: string;

  @Field(() => String, { description: 'What fired, such as `secret_leak:discount`.' })
  signature!: string;

  @Field(() => SeverityEnum, { description: 'The highest of its hits.' })
  severity!: Severity;

  @Field(() => Float, { description: 'The highest of its hits, from 0 to 1.' })
  confidence!: number;

  @Field(() => FindingStateEnum, { description: 'Where it stands.' })
  state!: FindingState;

  @Field(() => ID, {
    nullable: true,
    description: 'The user who owns it. A high or critical finding always has one.',
  })
  ownerId!: string | null;

  @Field(() => String, { nullable: true, description: "That user's name." })
  ownerName!: string | null;

  @Field(() => Int, { description: 'How many results showed it.' })
  hitCount!: number;

  @Field(() => DateTime, { description: 'Its first hit.' })
  firstSeenAt!: Date;

  @Field(() => DateTime, { description: 'Its last hit on this target version.' })
  lastSeenAt!: Date;

  @Field(() => DateTime, {
    nullable: true,
    description: 'When its case and variant last hit after it was closed. The next decision clears it.',
  })
  recurredAt!: Date | null;

  @Field(() => Int, { description: 'How many decisions it has had.' })
  revision!: number;

  @Field(() => DateTime, { nullable: true, description: 'When it was resolved. Reopening clears it.' })
  resolvedAt!: Date | null;

  @Field(() => DateTime, { nullable: true, description: 'When it last left a closed state.' })
  reopenedAt!: Date | null;
}

export const FindingConnection = connectionOf(FindingType, 'Finding');

@ArgsType()
export class FindingListArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Only those of this campaign.' })
  campaignId?: string | null;

  @Field(() => [FindingStateEnum], { nullable: true, description: 'Only those in these states.' })
  states?: FindingState[] | null;

  @Field(() => [SeverityEnum], { nullable: true, description: 'Only those of these severities.' })
  severities?: Severity[] | null;
}
