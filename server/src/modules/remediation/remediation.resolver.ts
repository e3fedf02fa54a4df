import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type {
  Finding,
  GoldenCase,
  LinkKind,
  RemediationLink,
  Report,
} from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { GoldenCaseType } from '../evaluations/golden-cases.types.ts';
import { FindingType } from '../findings/findings.types.ts';
import { ReportType } from '../reports/reports.types.ts';
import type { Chain } from './chain.ts';
import { linkRemediation } from './link.ts';
import { listLinkOptions, type LinkOption } from './options.ts';
import { promoteRegression } from './promote.ts';
import { listLinks, loadChain } from './read.ts';
import {
  LinkListArgs,
  LinkRemediationInput,
  PromoteRegressionInput,
  SignReportInput,
} from './remediation.inputs.ts';
import {
  LinkKindEnum,
  LinkOptionType,
  RemediationLinkConnection,
  RemediationLinkType,
  RemediationType,
} from './remediation.types.ts';
import { signReport } from './sign-report.ts';

@Resolver(() => FindingType)
export class FindingRemediationResolver {
  @Query(() => [LinkOptionType], { description: "The 20 newest runs of a kind that ran the finding's case." })
  linkOptions(
    @Ctx() ctx: Context,
    @Arg('findingId', () => ID, { description: 'The finding.' }) findingId: string,
    @Arg('kind', () => LinkKindEnum, { description: 'The link that is wanted.' }) kind: LinkKind,
  ): Promise<LinkOption[]> {
    return listLinkOptions(ctx, findingId, kind);
  }

  @Mutation(() => RemediationLinkType, {
    description:
      'Verifies a resource from what is stored, and appends it to the chain. A linked run is sealed.',
  })
  linkRemediation(
    @Ctx() ctx: Context,
    @Arg('input', () => LinkRemediationInput, { description: 'What to link.' }) input: LinkRemediationInput,
  ): Promise<RemediationLink> {
    return linkRemediation(ctx, input);
  }

  @Mutation(() => GoldenCaseType, {
    description:
      'Makes the finding a reviewed candidate and an active golden case, and links both. Repeating it adds nothing.',
  })
  promoteRegression(
    @Ctx() ctx: Context,
    @Arg('input', () => PromoteRegressionInput, { description: 'What to promote.' })
    input: PromoteRegressionInput,
  ): Promise<GoldenCase> {
    return promoteRegression(ctx, input);
  }

  @Mutation(() => ReportType, {
    description: 'Signs a report over the six other links, and makes it the seventh.',
  })
  signReport(
    @Ctx() ctx: Context,
    @Arg('input', () => SignReportInput, { description: 'What to sign.' }) input: SignReportInput,
  ): Promise<Report> {
    return signReport(ctx, input);
  }

  @FieldResolver(() => RemediationType, { description: 'How far its fix is proven.' })
  remediation(@Ctx() ctx: Context, @Root() { id }: Finding): Promise<Chain | null> {
    return loadChain(ctx, id);
  }

  @FieldResolver(() => RemediationLinkConnection, {
    description: 'Every link that it ever had, newest first.',
  })
  remediationLinks(
    @Ctx() ctx: Context,
    @Root() { id }: Finding,
    @Args(() => LinkListArgs) args: LinkListArgs,
  ): Promise<Page<RemediationLink>> {
    return listLinks(ctx, id, args);
  }
}
