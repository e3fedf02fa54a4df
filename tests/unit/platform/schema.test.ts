import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import { isEnumType } from 'graphql';
import { expect, test } from 'vitest';
import { buildSchema, schemaText } from '../../../server/src/api/schema.ts';
import { MODULES } from '../../../server/src/main/modules.ts';
import { packagePath } from '../../../server/src/platform/package.ts';

const schema = buildSchema(MODULES);

test('schema.graphql is current (npm run schema)', () => {
  expect(readFileSync(packagePath('schema.graphql'), 'utf8')).toBe(schemaText(schema));
});

test('every type, field and enum value has a description', () => {
  const undescribed = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => {
      const members = isEnumType(type)
        ? type.getValues()
        : 'getFields' in type
          ? Object.values(type.getFields())
          : [];
      return [type, ...members]
        .filter(({ description }) => !description)
        .map(({ name }) => `${type.name}: ${name}`);
    });
  expect(undescribed).toEqual([]);
});
