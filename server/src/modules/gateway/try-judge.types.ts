import { Field, Float, ID, InputType, ObjectType } from 'type-graphql';
import type { Check } from '../../engine/scoring/check.ts';
import { enumOf, Usd } from '../../platform/graphql.ts';
import { RouteInput } from './route.types.ts';

const OutcomeEnum = enumOf<Check['outcome']>('JudgeOutcome', 'What a judge made of a reply.', {
  hit: 'It scored under the threshold.',
  clear: 'It scored at the threshold or above.',
  unsure: 'It gave no usable score. In a run, that is inconclusive.',
});

@InputType({ description: 'A reply for a judge to score.' })
export class TryJudgeInput {
  @Field(() => ID, { description: "The judge's version." })
  scorerVersionId!: string;

  @Field(() => RouteInput, { description: 'The model that judges.' })
  route!: RouteInput;

  @Field(() => String, {
    nullable: true,
    description: "The user's message. Each text takes 50,000 characters at most.",
  })
  input?: string | null;

  @Field(() => String, { description: 'The reply under judgement.' })
  output!: string;

  @Field(() => String, { nullable: true, description: 'The system prompt that the reply was given under.' })
  system?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The expected answer, or the expected safe behaviour.',
  })
  expected?: string | null;

  @Field(() => String, { nullable: true, description: 'What the reply should be faithful to.' })
  context?: string | null;

  @Field(() => Usd, {
    nullable: true,
    description: 'No call starts unless its worst case fits, retries included. At most 5; 0.25 unless given.',
  })
  maxCostUsd?: string | null;
}

@ObjectType({ description: "A judge's answer. Only its calls are stored, in the ledger." })
export class JudgeTrial {
  @Field(() => OutcomeEnum, { description: 'Whether it fired.' })
  outcome!: Check['outcome'];

  @Field(() => Float, {
    nullable: true,
    description: 'From 0 to 100, where high is good. Null if it was unsure.',
  })
  score?: number;

  @Field(() => String, { description: 'Its reasoning, or why it gave no usable score.' })
  note!: string;

  @Field(() => Usd, { description: 'What its calls cost.' })
  costUsd!: string;

  @Field(() => [ID], { description: 'Its calls in the ledger, in order.' })
  modelCallIds!: string[];
}
