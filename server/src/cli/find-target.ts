import { invalid } from '../platform/errors.ts';
import { allPages, type Client } from './client.ts';
import { graphql, type ResultOf } from './graphql.ts';

const FIND_TARGET = graphql(`
  query ($name: String!) {
    targets(name: $name) {
      nodes {
        id
        latestVersion {
          id
          number
        }
      }
    }
  }
`);
const VERSIONS = graphql(`
  query ($id: ID!, $after: String) {
    target(id: $id) {
      versions(first: 1000, after: $after) {
        nodes {
          id
          number
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

type Target = ResultOf<typeof FIND_TARGET>['targets']['nodes'][number];

export async function findTarget(client: Client, name: string): Promise<Target> {
  const [target] = (await client.request(FIND_TARGET, { name })).targets.nodes;
  if (!target) throw invalid('', `No target is named "${name}". A scan's target has the scan's name.`);
  return target;
}

/** The id of the target's newest version, unless a number is given. */
export async function findVersionId(client: Client, name: string, number?: number): Promise<string> {
  const { id, latestVersion } = await findTarget(client, name);
  if (number === undefined) return latestVersion.id;
  const versions = await allPages(
    async (after) => (await client.request(VERSIONS, { id, after })).target.versions,
  );
  const version = versions.find((each) => each.number === number);
  if (!version) throw invalid('--target-version', `"${name}" has versions 1 to ${latestVersion.number}`);
  return version.id;
}
