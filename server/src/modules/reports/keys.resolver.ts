import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { SigningKey } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { PageArgs, type Page } from '../../platform/pagination.ts';
import { can } from '../../platform/principal.ts';
import { listSigningKeys } from './read.ts';
import { RotateSigningKeyInput, WithdrawSigningKeyInput } from './reports.inputs.ts';
import { SigningKeyConnection, SigningKeyType } from './reports.types.ts';
import { rotateSigningKey, withdrawSigningKey } from './rotate.ts';

@Resolver(() => SigningKeyType)
export class SigningKeyResolver {
  @Query(() => SigningKeyConnection, { description: 'The keys that sign reports, newest first.' })
  signingKeys(@Ctx() ctx: Context, @Args(() => PageArgs) args: PageArgs): Promise<Page<SigningKey>> {
    return listSigningKeys(ctx, args);
  }

  @Mutation(() => SigningKeyType, {
    description:
      "Makes a new current key. The old one's private half is destroyed, and its public half stays published.",
  })
  rotateSigningKey(
    @Ctx() ctx: Context,
    @Arg('input', () => RotateSigningKeyInput, { description: 'The reason.' }) input: RotateSigningKeyInput,
  ): Promise<SigningKey> {
    return rotateSigningKey(ctx, input);
  }

  @Mutation(() => SigningKeyType, {
    description: 'Stops publishing a retired key, and revokes all that it signed.',
  })
  withdrawSigningKey(
    @Ctx() ctx: Context,
    @Arg('input', () => WithdrawSigningKeyInput, { description: 'The key and the reason.' })
    input: WithdrawSigningKeyInput,
  ): Promise<SigningKey> {
    return withdrawSigningKey(ctx, input);
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether it is retired, still published, and the viewer may withdraw it.',
  })
  viewerCanWithdraw(@Ctx() ctx: Context, @Root() { retiredAt, withdrawnAt }: SigningKey): boolean {
    return can(ctx.principal, 'org:manage') && retiredAt !== null && withdrawnAt === null;
  }
}
