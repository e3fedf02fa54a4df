import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../server/src/platform/package.ts';

const ROOT = packagePath('tests/fixtures/releases');

/** What `npm run release:freeze` kept of each release. Its keys belong to a throwaway instance. */
export const RELEASES = readdirSync(ROOT).map((version) => ({
  version,
  backup: `${ROOT}/${version}/backup.tar`,
  schema: readFileSync(`${ROOT}/${version}/schema.graphql`, 'utf8'),
  ...JSON.parse(readFileSync(`${ROOT}/${version}/release.json`, 'utf8')),
}));
