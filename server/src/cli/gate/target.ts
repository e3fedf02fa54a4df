import { invalid } from '../../platform/errors.ts';
import { allPages, type Client } from '../client.ts';
import { findVersionId } from '../find-target.ts';
import { graphql, type Input } from '../graphql.ts';
import type { Scan } from '../scan/read-scan.ts';
import { registerProvider, registerRubrics, registerTarget } from '../scan/register.ts';
import type { GateOptions, GateRequest } from './request.ts';

type Routes = { route?: Input<'RouteInput'>; judge?: Input<'RouteInput'> };

const CONNECTIONS = graphql(`
  query ($after: String) {
    connections(first: 1000, after: $after) {
      nodes {
        id
        name
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

/** Either name may hold a slash, so the connections' names decide where the model's begins. */
async function findRoute(client: Client, flag: string, value: string): Promise<Input<'RouteInput'>> {
  const connections = await allPages(
    async (after) => (await client.request(CONNECTIONS, { after })).connections,
  );
  const [connection] = connections
    .filter(({ name }) => value.startsWith(`${name}/`))
    .sort((a, b) => b.name.length - a.name.length);
  if (connection) return { connectionId: connection.id, model: value.slice(connection.name.length + 1) };
  const known = connections.map(({ name }) => name).join(', ') || 'none yet';
  throw invalid(flag, `write CONNECTION/MODEL. The connections are: ${known}`);
}

async function scanRoutes(client: Client, scan: Scan, options: GateOptions): Promise<Routes> {
  const { provider, judge, variants } = scan;
  const [first] = variants;
  const [part, player] = first?.provider ? [`variant ${first.key}`, first.provider] : ['', provider];
  await registerRubrics(client, scan);
  return {
    route: player && !options.model ? await registerProvider(client, scan, part, player) : undefined,
    judge: judge && !options.judge ? await registerProvider(client, scan, 'judge', judge) : undefined,
  };
}

/** The `target`, `route` and `judge` of a `GateChoicesInput`, with every name resolved. */
export async function resolveTarget(
  client: Client,
  { target }: GateRequest,
  options: GateOptions,
): Promise<Routes & { target: { versionId: string } }> {
  const described = 'packs' in target;
  const versionId = described
    ? await registerTarget(client, target)
    : await findVersionId(client, target.name, target.number);
  const routes = described ? await scanRoutes(client, target, options) : {};
  if (options.model) routes.route = await findRoute(client, '--model', options.model);
  if (options.judge) routes.judge = await findRoute(client, '--judge', options.judge);
  return { target: { versionId }, ...routes };
}
