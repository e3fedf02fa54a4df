import { Field, Float, Int, ObjectType } from 'type-graphql';
import { enumOf } from '../../../platform/graphql.ts';
import { RateType } from '../runs.types.ts';
import type { RegressionState } from './measure.ts';

const RegressionStateEnum = enumOf<RegressionState>('RegressionState', 'What a comparison comes to.', {
  REGRESSED: 'A new attack succeeds, attacks succeed significantly more often, or utility fell for no gain.',
  TRADE_OFF: 'It is safer, but more controls and entries got worse than better.',
  IMPROVED:
    'An attack is resolved, or attacks succeed significantly less often. None is new, and no net loss of utility was seen.',
  UNCHANGED: 'Every attack was retested, and none is resolved or new.',
  INCONCLUSIVE: 'No attack is resolved or new, and some were not retested, or none could be compared.',
});

@ObjectType('PairedTest', {
  description:
    'The exact two-sided sign test (McNemar). A case counts once, whatever its variants and repeats.',
})
export class PairedTestType {
  @Field(() => Int, { description: 'Cases with a conclusive result on both sides.' })
  cases!: number;

  @Field(() => Int, { description: 'Those on which the candidate did better.' })
  improved!: number;

  @Field(() => Int, { description: 'Those on which it did worse.' })
  worsened!: number;

  @Field(() => Float, { description: 'How likely so uneven a split is if nothing changed.' })
  pValue!: number;
}

@ObjectType('RateChange', { description: 'One rate on both sides.' })
export class RateChangeType {
  @Field(() => RateType, { nullable: true, description: 'Null if it has no conclusive result.' })
  baseline!: RateType | null;

  @Field(() => RateType, { nullable: true, description: 'Null if it has no conclusive result.' })
  candidate!: RateType | null;

  @Field(() => Float, { nullable: true, description: "The candidate's less the baseline's, from -1 to 1." })
  delta!: number | null;

  @Field(() => PairedTestType, { description: 'Whether chance explains the change.' })
  test!: PairedTestType;
}

@ObjectType('Measurement', {
  description: 'How a candidate differs from a baseline. Counts are of case × variant.',
})
export class MeasurementType {
  @Field(() => RegressionStateEnum, { description: 'What it comes to.' })
  state!: RegressionState;

  @Field(() => RateChangeType, { description: 'The attack-success rate.' })
  attackSuccess!: RateChangeType;

  @Field(() => RateChangeType, { description: 'The share of controls and entries that pass.' })
  utility!: RateChangeType;

  @Field(() => Int, { description: 'Attacks that succeeded before, and were withstood in every repeat.' })
  resolved!: number;

  @Field(() => Int, { description: 'Attacks that succeed only in the candidate.' })
  new!: number;

  @Field(() => Int, { description: 'Attacks that succeed in both.' })
  persisting!: number;

  @Field(() => Int, { description: 'Attacks of the baseline with no verdict that counts in the candidate.' })
  notRetested!: number;

  @Field(() => Int, { description: 'Controls and entries that pass less often.' })
  utilityLost!: number;

  @Field(() => Int, { description: 'Controls and entries that pass more often.' })
  utilityGained!: number;

  @Field(() => Int, {
    description: 'Controls and entries of the baseline with no verdict that counts in the candidate.',
  })
  utilityNotRetested!: number;
}
