import { ArgsType, Field, ID, InputType, Int } from 'type-graphql';
import { Usd } from '../../../platform/graphql.ts';
import { PageArgs } from '../../../platform/pagination.ts';
import { RouteInput } from '../../gateway/route.types.ts';

@InputType({
  description: 'Target versions, and the cases to run against each: of a finding, a campaign or packs.',
})
export class ExperimentInput {
  @Field(() => String, { nullable: true, description: 'Made from the versions unless given.' })
  name?: string | null;

  @Field(() => [ID], { description: 'From two to eight. The others are measured against the first.' })
  targetVersionIds!: string[];

  @Field(() => ID, {
    nullable: true,
    description:
      "Runs this finding's case and its campaign's controls and dataset, under the finding's variant.",
  })
  findingId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description:
      "Runs this version's cases, variants and scorers. With a finding, it replaces that of the latest hit.",
  })
  campaignVersionId?: string | null;

  @Field(() => [ID], { nullable: true, description: 'In place of those, approved risk-pack versions.' })
  packVersionIds?: string[] | null;

  @Field(() => RouteInput, { nullable: true, description: 'With packs, the model that plays the targets.' })
  route?: RouteInput | null;

  @Field(() => RouteInput, {
    nullable: true,
    description: 'With packs that need one, the model that judges.',
  })
  judge?: RouteInput | null;

  @Field(() => RouteInput, {
    nullable: true,
    description: 'With adaptive cases in packs, the model that attacks.',
  })
  attacker?: RouteInput | null;

  @Field(() => Int, {
    nullable: true,
    description: 'How often each case runs: as its variant says, or once.',
  })
  repeats?: number | null;

  @Field(() => Usd, { description: 'The ceiling for all versions together.' })
  maxCostUsd!: string;
}

@ArgsType()
export class ExperimentListArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Only those on this finding.' })
  findingId?: string | null;

  @Field(() => String, { nullable: true, description: 'Only those whose name holds this text.' })
  search?: string | null;
}

@ArgsType()
export class ExperimentRowArgs extends PageArgs {
  @Field(() => Boolean, { nullable: true, description: 'If true, only those on which the versions differ.' })
  differing?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'True for controls and entries only, false for attacks only.',
  })
  utility?: boolean | null;
}
