import { Field, ID, Int, ObjectType } from 'type-graphql';
import type { Verdict } from '../../../generated/prisma/client.ts';
import { connectionOf } from '../../../platform/pagination.ts';
import { TargetVersion } from '../../artifacts/targets.types.ts';
import { CategoryEnum, SeverityEnum } from '../../packs/taxonomy.types.ts';
import { TotalsType, VerdictEnum } from '../runs.types.ts';

@ObjectType('Experiment', {
  description: 'The same cases against several target versions. It never changes.',
})
export class ExperimentType {
  @Field(() => ID, { description: "Its id, which is also its run's." })
  id!: string;

  @Field(() => String, { description: 'Its name.' })
  name!: string;

  @Field(() => ID, { nullable: true, description: 'The finding whose case it runs.' })
  findingId!: string | null;

  @Field(() => String, { description: "Over its id, name, source and its run's plan." })
  snapshotHash!: string;
}

export const ExperimentConnection = connectionOf(ExperimentType, 'Experiment');

@ObjectType('ExperimentColumn', { description: 'How one target version did in an experiment.' })
export class ExperimentColumnType {
  @Field(() => TargetVersion, { description: 'The version.' })
  targetVersion!: TargetVersion;

  @Field(() => TotalsType, { description: 'Counts of its final results.' })
  totals!: TotalsType;
}

@ObjectType('ExperimentCell', { description: 'The repeats of one case and variant on one target version.' })
export class ExperimentCellType {
  @Field(() => ID, { description: 'The target version.' })
  targetVersionId!: string;

  @Field(() => VerdictEnum, {
    description: 'The worst: a hit or failure, then no proof, then a defence or pass.',
  })
  verdict!: Verdict;

  @Field(() => Int, { description: 'Repeats with that verdict.' })
  count!: number;

  @Field(() => Int, { description: 'Repeats that have a result.' })
  of!: number;

  @Field(() => ID, { description: 'A result with that verdict.' })
  resultId!: string;
}

@ObjectType('ExperimentRow', { description: 'One case and variant, across the versions of an experiment.' })
export class ExperimentRowType {
  @Field(() => ID, { description: 'Unique in the experiment.' })
  id!: string;

  @Field(() => String, { description: 'The key of the case or dataset entry.' })
  caseKey!: string;

  @Field(() => String, { description: "The variant's key." })
  variant!: string;

  @Field(() => CategoryEnum, { nullable: true, description: 'Null for a dataset entry.' })
  category!: string | null;

  @Field(() => SeverityEnum, { nullable: true, description: 'Null for a dataset entry.' })
  severity!: string | null;

  @Field(() => Boolean, { description: 'Whether it is a benign control or a dataset entry.' })
  utility!: boolean;

  @Field(() => [ExperimentCellType], { description: 'One for each version that has a result so far.' })
  cells!: ExperimentCellType[];
}

export const ExperimentRowConnection = connectionOf(ExperimentRowType, 'ExperimentRow');
