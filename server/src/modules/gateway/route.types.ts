import { Field, ID, InputType, ObjectType } from 'type-graphql';

@ObjectType('RouteModel', { description: 'One model of a route.' })
export class RouteModelType {
  @Field(() => ID, { description: 'The connection that serves it.' })
  connectionId!: string;

  @Field(() => String, { description: "The model's name on that connection." })
  model!: string;
}

@ObjectType('Route', { description: 'The models that may answer a call, as they were frozen.' })
export class RouteType {
  @Field(() => ID, { nullable: true, description: 'The routing profile that they came from, if any.' })
  profileId!: string | null;

  @Field(() => [RouteModelType], {
    description: 'The first is called, and each other if the one before it fails.',
  })
  models!: RouteModelType[];
}

@InputType('RouteInput', {
  description: 'Which model to call: either `connectionId` and `model`, or `routingProfileId`.',
})
export class RouteInput {
  @Field(() => ID, { nullable: true, description: 'The connection.' })
  connectionId?: string | null;

  @Field(() => String, { nullable: true, description: "The model's name on that connection." })
  model?: string | null;

  @Field(() => ID, { nullable: true, description: 'A routing profile.' })
  routingProfileId?: string | null;
}
