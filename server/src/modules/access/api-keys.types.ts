import { ArgsType, Field, ID, InputType, ObjectType } from 'type-graphql';
import { ActorType, DateTime } from '../../platform/graphql.ts';
import { connectionOf, PageArgs } from '../../platform/pagination.ts';
import type { Actor } from '../../platform/principal.ts';

@ObjectType('ApiKey', {
  description: 'A credential for scripts. It acts as its creator, and never exceeds what they may do now.',
})
export class ApiKeyType {
  @Field(() => ID, { description: 'The id.' })
  id!: string;

  @Field(() => String, { description: 'What it is for.' })
  name!: string;

  @Field(() => String, { description: 'Its first characters, to recognise it by.' })
  prefix!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The key itself. Only the reply to `createApiKey` has it.',
  })
  secret?: string | null;

  @Field(() => [String], { description: 'The scopes that it was granted.' })
  scopes!: string[];

  @Field(() => ActorType, { description: 'Who made it.' })
  createdBy!: Actor;

  @Field(() => DateTime, { description: 'When it was made.' })
  createdAt!: Date;

  @Field(() => DateTime, { nullable: true, description: 'When it stops working, if ever.' })
  expiresAt?: Date | null;

  @Field(() => DateTime, { nullable: true, description: 'When it was last used, to the minute.' })
  lastUsedAt?: Date | null;

  @Field(() => DateTime, { nullable: true, description: 'When it was revoked.' })
  revokedAt?: Date | null;
}

export const ApiKeyConnection = connectionOf(ApiKeyType, 'ApiKey');

@ArgsType()
export class ApiKeysArgs extends PageArgs {
  @Field(() => Boolean, { nullable: true, description: 'Whether to list revoked keys too.' })
  includeRevoked?: boolean | null;
}

@InputType({ description: 'A new API key.' })
export class CreateApiKeyInput {
  @Field(() => String, { description: 'What it is for.' })
  name!: string;

  @Field(() => [String], {
    description: 'Of `red_team:read`, `red_team:run`, `red_team:approve` and `org:manage`.',
  })
  scopes!: string[];

  @Field(() => DateTime, { nullable: true, description: 'When it should stop working.' })
  expiresAt?: Date | null;
}

@InputType({ description: 'The key to revoke.' })
export class RevokeApiKeyInput {
  @Field(() => ID, { description: 'The key.' })
  id!: string;
}
