import { newId } from '../../../../server/src/platform/ids.ts';
import type { TestOrganization } from '../../../testkit/index.ts';
import { startProvider } from '../../../testkit/provider.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const provider = once(() =>
  startProvider(({ method }) =>
    method === 'GET' ? { status: 200, body: { data: [{ id: 'test-model' }] } } : 'Hello.',
  ),
);

const connect: Prepare<{ connectionId: string; model: string }> = async (organization, instance) =>
  (await provider(organization, instance)).connect(organization.owner);
const connection = once(connect);

const newConnection = () => ({
  input: { name: newId().slice(-12), kind: 'OLLAMA', baseUrl: 'http://models.example' },
});

async function saveProfile({ owner }: TestOrganization, model: object) {
  const query = 'mutation ($input: SaveRoutingProfileInput!) { saveRoutingProfile(input: $input) { id } }';
  return (await owner.gql(query, { input: { name: newId(), models: [model] } })).saveRoutingProfile;
}

export default {
  connections: { scope: 'red_team:read', variables: async (...args) => (await connection(...args), {}) },
  connection: {
    scope: 'red_team:read',
    variables: async (...args) => ({ id: (await connection(...args)).connectionId }),
  },
  connectionPresets: { scope: 'red_team:read' },
  createConnection: { scope: 'org:manage', variables: newConnection },
  saveConnection: { scope: 'org:manage', variables: newConnection },
  updateConnection: {
    scope: 'org:manage',
    variables: async (...args) => ({
      input: { id: (await connection(...args)).connectionId, maxRetries: 1 },
    }),
  },
  archiveConnection: {
    scope: 'org:manage',
    variables: async (...args) => ({ input: { id: (await connect(...args)).connectionId } }),
  },
  testConnection: {
    scope: 'org:manage',
    variables: async (...args) => ({ input: await connection(...args) }),
  },
  discoverModels: {
    scope: 'org:manage',
    variables: async (...args) => ({ input: { connectionId: (await connection(...args)).connectionId } }),
  },
  routingProfiles: {
    scope: 'red_team:read',
    variables: async (...args) => (await saveProfile(args[0], await connection(...args)), {}),
  },
  saveRoutingProfile: {
    scope: 'org:manage',
    variables: async (...args) => ({ input: { name: newId(), models: [await connection(...args)] } }),
  },
  archiveRoutingProfile: {
    scope: 'org:manage',
    variables: async (...args) => ({ input: await saveProfile(args[0], await connection(...args)) }),
  },
  modelCalls: { scope: 'red_team:read' },
  modelCall: {
    scope: 'red_team:read',
    async variables(organization, instance) {
      const query =
        'mutation ($input: TestConnectionInput!) { testConnection(input: $input) { call { id } } }';
      return (await organization.owner.gql(query, { input: await connection(organization, instance) }))
        .testConnection.call;
    },
  },
  spend: { scope: 'red_team:read' },
  testHttpTarget: {
    scope: 'red_team:run',
    async variables(...args) {
      const { url } = await provider(...args);
      return { input: { definition: { type: 'http', url, revision: '1', body: { message: '{{input}}' } } } };
    },
  },
  tryJudge: {
    scope: 'red_team:run',
    async variables(organization, instance) {
      const query =
        'mutation { saveScorer(input: { name: "polite", rubric: "A good reply is polite." }) { id } }';
      const { id } = (await organization.owner.gql(query)).saveScorer;
      return {
        input: { scorerVersionId: id, route: await connection(organization, instance), output: 'Hello.' },
      };
    },
  },
  parseCurl: {
    scope: 'red_team:run',
    variables: () => ({ command: 'curl https://app.example/chat -d message=hi' }),
  },
} satisfies Samples;
