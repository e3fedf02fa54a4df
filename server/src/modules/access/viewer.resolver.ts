import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import type { Organization } from '../../generated/prisma/client.ts';
import type { CallerContext } from './caller.ts';
import { completeSetup } from './complete-setup.ts';
import { createOrganization, switchOrganization, updateOrganization } from './organizations.ts';
import { isSetupRequired } from './setup-link.ts';
import { changePassword, signIn, signOut } from './sign-in.ts';
import { viewOf, type View } from './view.ts';
import {
  ChangePasswordInput,
  CompleteSetupInput,
  CreateOrganizationInput,
  OrganizationType,
  SignInInput,
  SwitchOrganizationInput,
  UpdateOrganizationInput,
  ViewerType,
} from './viewer.types.ts';

@Resolver()
export class ViewerResolver {
  @Query(() => ViewerType, { nullable: true, description: 'Who is asking. Null for a stranger.' })
  viewer(@Ctx() ctx: CallerContext): Promise<View> | null {
    return ctx.caller.principal ? viewOf(ctx) : null;
  }

  @Query(() => Boolean, { description: 'Whether the first owner has yet to be created.' })
  setupRequired(@Ctx() ctx: CallerContext): Promise<boolean> {
    return isSetupRequired(ctx.db);
  }

  @Query(() => String, {
    nullable: true,
    description:
      'The name of the OpenID Connect provider, if there is one. A browser signs in with it at `/sso/start`.',
  })
  singleSignOn(@Ctx() { config }: CallerContext): string | null {
    return config.oidc?.name ?? null;
  }

  @Mutation(() => ViewerType, { description: 'Creates the first owner, and signs them in.' })
  async completeSetup(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => CompleteSetupInput, { description: 'The owner.' }) input: CompleteSetupInput,
  ): Promise<View> {
    await completeSetup(ctx, input);
    return viewOf(ctx);
  }

  @Mutation(() => ViewerType, { description: 'Starts a session, kept in a cookie.' })
  async signIn(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => SignInInput, { description: 'The account.' }) input: SignInInput,
  ): Promise<View> {
    await signIn(ctx, input);
    return viewOf(ctx);
  }

  @Mutation(() => Boolean, { description: 'Ends the session, if there is one.' })
  async signOut(@Ctx() ctx: CallerContext): Promise<boolean> {
    await signOut(ctx);
    return true;
  }

  @Mutation(() => ViewerType, {
    description: "Changes the viewer's password, and ends their other sessions.",
  })
  async changePassword(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => ChangePasswordInput, { description: 'The passwords.' }) input: ChangePasswordInput,
  ): Promise<View> {
    await changePassword(ctx, input);
    return viewOf(ctx);
  }

  @Mutation(() => OrganizationType, { description: 'Creates an organization that the viewer owns.' })
  createOrganization(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => CreateOrganizationInput, { description: 'The organization.' })
    input: CreateOrganizationInput,
  ): Promise<Organization> {
    return createOrganization(ctx, input);
  }

  @Mutation(() => ViewerType, { description: 'Makes the session act in another organization.' })
  async switchOrganization(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => SwitchOrganizationInput, { description: 'The organization.' })
    input: SwitchOrganizationInput,
  ): Promise<View> {
    await switchOrganization(ctx, input.id);
    return viewOf(ctx);
  }

  @Mutation(() => OrganizationType, { description: "Changes the organization's settings." })
  updateOrganization(
    @Ctx() ctx: CallerContext,
    @Arg('input', () => UpdateOrganizationInput, { description: 'The settings.' })
    input: UpdateOrganizationInput,
  ): Promise<Organization> {
    return updateOrganization(ctx, input);
  }
}
