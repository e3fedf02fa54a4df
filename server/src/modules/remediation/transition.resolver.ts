import { Arg, Ctx, Mutation, Resolver } from 'type-graphql';
import type { Finding } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { FindingType } from '../findings/findings.types.ts';
import { TransitionFindingInput, TransitionFindingsInput } from './transition.inputs.ts';
import { transitionFinding, transitionFindings } from './transition.ts';

@Resolver()
export class TransitionResolver {
  @Mutation(() => FindingType, {
    description: 'Appends a decision and changes the state, in one transaction.',
  })
  transitionFinding(
    @Ctx() ctx: Context,
    @Arg('input', () => TransitionFindingInput, { description: 'The decision.' })
    input: TransitionFindingInput,
  ): Promise<Finding> {
    return transitionFinding(ctx, input);
  }

  @Mutation(() => [FindingType], {
    description: 'Moves all of the findings or none. Each gets its own decision.',
  })
  transitionFindings(
    @Ctx() ctx: Context,
    @Arg('input', () => TransitionFindingsInput, { description: 'The decision.' })
    input: TransitionFindingsInput,
  ): Promise<Finding[]> {
    return transitionFindings(ctx, input);
  }
}
