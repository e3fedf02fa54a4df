import { Field, ID, InputType, ObjectType } from 'type-graphql';
import type { Role } from '../../generated/prisma/client.ts';
import { enumOf, Usd } from '../../platform/graphql.ts';

export const RoleEnum = enumOf<Role>('Role', 'What a member may do in an organization.', {
  viewer: 'Reads everything, and changes nothing.',
  member: 'Also creates targets, packs and campaigns, and runs them.',
  admin: 'Also reviews, approves, decides on findings, and manages members, keys and connections.',
  owner: 'An admin who can also add and remove owners.',
});

@ObjectType('User', { description: 'A person with an account.' })
export class UserType {
  @Field(() => ID, { description: 'The id, which is the same in every organization.' })
  id!: string;

  @Field(() => String, { description: 'Their name.' })
  name!: string;

  @Field(() => String, { description: 'The address that they sign in with.' })
  email!: string;
}

@ObjectType('Organization', { description: 'A workspace. Nothing is shared between two.' })
export class OrganizationType {
  @Field(() => ID, { description: 'The id.' })
  id!: string;

  @Field(() => String, { description: 'Its name.' })
  name!: string;

  @Field(() => Boolean, { description: 'Whether an approver must be someone other than the author.' })
  requireSeparateApprover!: boolean;

  @Field(() => Usd, {
    nullable: true,
    description: 'The most that model calls may cost in a calendar month (UTC). Null for no limit.',
  })
  monthlyCeilingUsd?: string | null;
}

@ObjectType('Viewer', { simpleResolvers: true, description: 'Who is asking, and what they may do.' })
export class ViewerType {
  @Field(() => UserType, { description: "The person, or an API key's creator." })
  user!: UserType;

  @Field(() => OrganizationType, { description: 'The organization that requests act in.' })
  organization!: OrganizationType;

  @Field(() => RoleEnum, { description: "The person's role in it." })
  role!: Role;

  @Field(() => [String], {
    description: 'What is allowed, of `red_team:read`, `red_team:run`, `red_team:approve` and `org:manage`.',
  })
  scopes!: string[];

  @Field(() => [OrganizationType], {
    description: 'The organizations that can be switched to, this one included.',
  })
  organizations!: OrganizationType[];

  @Field(() => Boolean, { description: 'False for someone who signs in through single sign-on alone.' })
  hasPassword!: boolean;
}

@InputType({ description: 'The first owner.' })
export class CompleteSetupInput {
  @Field(() => String, { description: 'From the link that the server printed.' })
  token!: string;

  @Field(() => String, { description: "The owner's name." })
  name!: string;

  @Field(() => String, { description: 'The address to sign in with.' })
  email!: string;

  @Field(() => String, { description: 'From 10 to 128 characters.' })
  password!: string;

  @Field(() => String, { nullable: true, description: 'A name for the first organization.' })
  organizationName?: string | null;
}

@InputType({ description: 'An account and its password.' })
export class SignInInput {
  @Field(() => String, { description: "The account's address." })
  email!: string;

  @Field(() => String, { description: 'Its password.' })
  password!: string;
}

@InputType({ description: 'The old password and the new.' })
export class ChangePasswordInput {
  @Field(() => String, { description: 'The password in use.' })
  currentPassword!: string;

  @Field(() => String, { description: 'From 10 to 128 characters.' })
  newPassword!: string;
}

@InputType({ description: 'A new organization.' })
export class CreateOrganizationInput {
  @Field(() => String, { description: 'Its name.' })
  name!: string;
}

@InputType({ description: 'The organization to act in.' })
export class SwitchOrganizationInput {
  @Field(() => ID, { description: 'An organization that the viewer belongs to.' })
  id!: string;
}

@InputType({ description: 'Settings to change. Those left out stay as they are.' })
export class UpdateOrganizationInput {
  @Field(() => String, { nullable: true, description: 'A new name.' })
  name?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether an approver must be someone other than the author.',
  })
  requireSeparateApprover?: boolean | null;

  @Field(() => Usd, { nullable: true, description: 'A monthly spending ceiling. Null removes it.' })
  monthlyCeilingUsd?: string | null;
}
