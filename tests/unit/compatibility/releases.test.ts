import { readdirSync, readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../server/src/platform/package.ts';
import { unknownMigration } from '../../../server/src/platform/postgres/migrations.ts';
import { RELEASES } from '../../testkit/releases.ts';

const current = readFileSync(packagePath('schema.graphql'), 'utf8');

describe.each(RELEASES)('against release $version', ({ schema, migrations }) => {
  test('schema.graphql has no breaking change', () => {
    const changes = findBreakingChanges(buildSchema(schema), buildSchema(current));
    expect(changes.map(({ description }) => description)).toEqual([]);
  });

  test('no migration is changed, and new ones come after', () => {
    expect(unknownMigration(migrations), 'Add a new migration in place of changing this one').toBeUndefined();
    const released = Object.keys(migrations);
    expect(readdirSync(packagePath('prisma/migrations')).sort().slice(0, released.length)).toEqual(released);
  });
});
