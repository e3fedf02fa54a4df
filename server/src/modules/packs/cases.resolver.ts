import { Arg, Ctx, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type * as Row from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Actor } from '../../platform/principal.ts';
import { AttackCase, CaseDecision } from './cases.types.ts';
import { RiskPackVersion } from './packs.types.ts';
import { getAttackCase, loadDecision, loadPackVersion } from './read.ts';
import { canReview, needsSeparateApprover } from './viewer.ts';

@Resolver(() => AttackCase)
export class AttackCaseResolver {
  @Query(() => AttackCase, { description: 'One case.' })
  attackCase(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Row.AttackCase> {
    return getAttackCase(ctx, id);
  }

  @FieldResolver(() => RiskPackVersion, { description: 'The version that holds it.' })
  packVersion(@Ctx() ctx: Context, @Root() row: Row.AttackCase): Promise<Row.PackVersion | null> {
    return loadPackVersion(ctx, row.packVersionId);
  }

  @FieldResolver(() => CaseDecision, { nullable: true, description: 'Null while it is proposed.' })
  decision(@Ctx() ctx: Context, @Root() { id }: Row.AttackCase): Promise<Row.CaseDecision | null> {
    return loadDecision(ctx, id);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the viewer may approve it now.' })
  async viewerCanApprove(@Ctx() ctx: Context, @Root() row: Row.AttackCase): Promise<boolean> {
    const version = await loadPackVersion(ctx, row.packVersionId);
    if (row.state !== 'PROPOSED' || !version || !canReview(ctx, version)) return false;
    const isOwn = (row.createdBy as Actor).userId === ctx.principal.actor.userId;
    return !(isOwn && (await needsSeparateApprover(ctx)));
  }
}
