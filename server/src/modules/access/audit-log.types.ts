import { ArgsType, Field, ID, ObjectType } from 'type-graphql';
import { ActorType, DateTime, Json } from '../../platform/graphql.ts';
import { connectionOf, PageArgs } from '../../platform/pagination.ts';
import type { Actor } from '../../platform/principal.ts';

@ObjectType('AuditRecord', { description: 'Who did what. It can be neither changed nor removed.' })
export class AuditRecordType {
  @Field(() => ID, { description: 'The id.' })
  id!: string;

  @Field(() => String, { description: 'What was done, such as `api_key.revoke`.' })
  action!: string;

  @Field(() => ID, { description: 'The id of what it was done to.' })
  subjectId!: string;

  @Field(() => String, { description: 'The name that it had then.' })
  subjectName!: string;

  @Field(() => Json, { description: 'Particulars, which depend on the action.' })
  detail!: unknown;

  @Field(() => ActorType, { description: 'Who did it.' })
  actor!: Actor;

  @Field(() => DateTime, { description: 'When.' })
  createdAt!: Date;
}

export const AuditRecordConnection = connectionOf(AuditRecordType, 'AuditRecord');

@ArgsType()
export class AuditLogArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: "Part of an action or of a subject's name." })
  search?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only what was done to this object.' })
  subjectId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only what this person did.' })
  userId?: string | null;
}
