import { ArgsType, Field, ID, InputType } from 'type-graphql';
import type { Category, Severity } from '../../engine/cases/taxonomy.ts';
import type { Verdict } from '../../generated/prisma/client.ts';
import { PageArgs } from '../../platform/pagination.ts';
import { CategoryEnum, SeverityEnum } from '../packs/taxonomy.types.ts';
import { VerdictEnum } from './runs.types.ts';

@ArgsType()
export class ResultListArgs extends PageArgs {
  @Field(() => [VerdictEnum], { nullable: true, description: 'Only those with these verdicts.' })
  verdicts?: Verdict[] | null;

  @Field(() => CategoryEnum, { nullable: true, description: 'Only cases of this category.' })
  category?: Category | null;

  @Field(() => SeverityEnum, { nullable: true, description: 'Only cases of this severity.' })
  severity?: Severity | null;

  @Field(() => String, { nullable: true, description: 'Only those of this variant.' })
  variant?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only those of this target version.' })
  targetVersionId?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'True for controls and entries only, false for attacks only.',
  })
  utility?: boolean | null;

  @Field(() => String, { nullable: true, description: "Only those whose case's key holds this text." })
  search?: string | null;

  @Field(() => Boolean, { nullable: true, description: "Reverses the plan's order." })
  newestFirst?: boolean | null;
}

@InputType({ description: "A request to erase a result's text." })
export class EraseTranscriptInput {
  @Field(() => ID, { description: 'The result.' })
  resultId!: string;

  @Field(() => String, { description: 'Why. It goes in the audit log.' })
  rationale!: string;
}
