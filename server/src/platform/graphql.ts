import { GraphQLScalarType, Kind } from 'graphql';
import { Field, ID, ObjectType, registerEnumType } from 'type-graphql';
import { formatUsd, usd, usdSchema, type Money } from './money.ts';
import { parse } from './parse.ts';
import type { Actor } from './principal.ts';

export { GraphQLJSON as Json } from 'graphql-scalars';
export { GraphQLISODateTime as DateTime } from 'type-graphql';

type Amount = Money | Parameters<typeof usd>[0];

export const Usd = new GraphQLScalarType<string, string>({
  name: 'Usd',
  description: 'US dollars as an exact decimal string, such as "0.000280". Input may also be a number.',
  serialize: (value) => {
    const amount = value as Amount;
    return formatUsd(typeof amount === 'bigint' ? amount : usd(amount));
  },
  parseValue: (value) => parse(usdSchema, value),
  parseLiteral: (node) =>
    parse(
      usdSchema,
      node.kind === Kind.STRING || node.kind === Kind.INT || node.kind === Kind.FLOAT ? node.value : null,
    ),
});

/** A GraphQL enum whose names are the given values in capitals. Each value comes with its description. */
export function enumOf<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<string, Value> {
  const entries = Object.entries(values) as [Value, string][];
  const nameOf = (value: Value): string => value.toUpperCase().replace(/\W/g, '_');
  const members = Object.fromEntries(entries.map(([value]) => [nameOf(value), value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, text]) => [nameOf(value), { description: text }]),
  );
  registerEnumType(members, { name, description, valuesConfig });
  return members;
}

@ObjectType('Actor', { description: 'Who did something, as recorded at the time.' })
export class ActorType implements Actor {
  @Field(() => ID, { description: 'The person.' })
  userId!: string;

  @Field(() => String, { description: "The person's name." })
  name!: string;

  @Field(() => String, { nullable: true, description: 'The API key that they used, if any.' })
  keyName!: string | null;
}
