import { Field, ID, InputType } from 'type-graphql';
import { Usd } from '../../../platform/graphql.ts';
import { FindingEvaluationInput } from '../remediation.inputs.ts';

@InputType({ description: 'A finding, and the version that is meant to fix it.' })
export class ProofChoicesInput extends FindingEvaluationInput {
  @Field(() => ID, { description: "Another version of the finding's target." })
  fixedTargetVersionId!: string;

  @Field(() => [String], {
    nullable: true,
    description: 'Cases to leave out of the rerun. The report lists them.',
  })
  excludedCaseHashes?: string[] | null;
}

@InputType({ description: 'A fix to prove, and what that may cost.' })
export class ProveFixInput extends ProofChoicesInput {
  @Field(() => Usd, {
    description: "For all four runs together. The rerun keeps the campaign's ceiling out of it.",
  })
  maxCostUsd!: string;
}

@InputType({ description: 'A decision on a proof.' })
export class DecideProofInput {
  @Field(() => ID, { description: 'The proof.' })
  proofId!: string;

  @Field(() => String, { description: 'Why.' })
  rationale!: string;
}
