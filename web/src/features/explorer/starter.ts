import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  isRequiredArgument,
  parse,
  print,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLOutputType,
} from 'graphql';

export interface Draft {
  query: string;
  variables: string;
}

const FIELDS_SHOWN = 12;
const BLANKS: Record<string, unknown> = { Int: 0, Float: 0, Boolean: false, JSON: {} };

function blankOf(input: GraphQLInputType): unknown {
  const type = getNullableType(input);
  if (isListType(type)) return [];
  if (isEnumType(type)) return type.getValues()[0]?.name;
  if (!isInputObjectType(type)) return BLANKS[type.name] ?? '';
  const required = Object.values(type.getFields()).filter((field) => isNonNullType(field.type));
  return Object.fromEntries(required.map((field) => [field.name, blankOf(field.type)]));
}

function selectionOf(output: GraphQLOutputType): string {
  const type = getNamedType(output);
  if (isLeafType(type)) return '';
  const names = Object.values(isObjectType(type) ? type.getFields() : {}).flatMap(
    ({ name, args, type: inner }) => {
      if (name === 'nodes' || name === 'pageInfo') return `${name} ${selectionOf(inner)}`;
      return isLeafType(getNamedType(inner)) && !args.some(isRequiredArgument) ? name : [];
    },
  );
  const shown = names.sort((a, b) => Number(b === 'id') - Number(a === 'id')).slice(0, FIELDS_SHOWN);
  return `{ ${shown.join(' ') || '__typename'} }`;
}

/** An operation on one root field, with its required arguments as blank variables. */
export function starterFor(kind: string, field: GraphQLField<unknown, unknown>): Draft {
  const args = field.args.filter(isRequiredArgument);
  const list = (items: string[]): string => (items.length > 0 ? `(${items.join(', ')})` : '');
  const declared = list(args.map(({ name, type }) => `$${name}: ${String(type)}`));
  const passed = list(args.map(({ name }) => `${name}: $${name}`));
  return {
    query: print(parse(`${kind} ${declared} { ${field.name}${passed} ${selectionOf(field.type)} }`)),
    variables: JSON.stringify(
      Object.fromEntries(args.map(({ name, type }) => [name, blankOf(type)])),
      null,
      2,
    ),
  };
}
