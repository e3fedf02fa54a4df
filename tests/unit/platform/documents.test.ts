import 'reflect-metadata';
import { readdirSync, readFileSync } from 'node:fs';
import { buildASTSchema, Kind, parse, print, separateOperations, validate, visit } from 'graphql';
import { expect, test } from 'vitest';
import { costOf, limitRules, LIMITS } from '../../../server/src/api/limits.ts';
import { packagePath } from '../../../server/src/platform/package.ts';

const types = parse(readFileSync(packagePath('schema.graphql'), 'utf8'));
const schema = buildASTSchema(types);
// Only a page's size bears on the cost, so here no other argument exists or needs a value.
const lenient = buildASTSchema(
  visit(types, {
    FieldDefinition: (node) => ({
      ...node,
      arguments: node.arguments?.filter(({ name }) => name.value === 'first'),
    }),
  }),
);
const root = packagePath('web/src');
const definitions = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .flatMap((path) => [...readFileSync(`${root}/${path}`, 'utf8').matchAll(/graphql\(\s*`([^`]+)`/g)])
  .flatMap(([, text = '']) => parse(text).definitions);
const fragments = definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
const documents = definitions
  .filter(({ kind }) => kind === Kind.OPERATION_DEFINITION)
  .flatMap((operation) =>
    Object.entries(separateOperations({ kind: Kind.DOCUMENT, definitions: [operation, ...fragments] })),
  );

test("the workbench's operations use half of the size and cost limits at most, with pages of 200", () => {
  expect(documents.length).toBeGreaterThan(50);
  for (const [name, document] of documents) {
    expect.soft(validate(schema, document, limitRules()), name).toEqual([]);
    expect.soft(() => parse(print(document), { maxTokens: LIMITS.tokens / 2 }), name).not.toThrow();

    const filled = visit(document, {
      Directive: () => null,
      VariableDefinition: () => null,
      Argument: (node) =>
        node.name.value === 'first' && node.value.kind === Kind.VARIABLE
          ? { ...node, value: { kind: Kind.INT, value: '200' } }
          : undefined,
    });
    expect.soft(costOf({ schema: lenient, document: filled }), name).toBeLessThan(LIMITS.cost / 2);
  }
});
