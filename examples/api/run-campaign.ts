// Starts a campaign's approved version and follows it over a subscription. Needs a key with red_team:read and red_team:run.
//   npx tsx examples/api/run-campaign.ts 'CAMPAIGN NAME'
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';

interface Version {
  id: string;
  plan: { budget: { maxCostUsd: string; concurrency: number } };
}

interface Progress {
  status: string;
  planned: number;
  costUsd: string;
  totals: { done: number; attackSucceeded: number };
}

const url = `${process.env.REDOUBT_URL}/graphql`;
const authorization = `Bearer ${process.env.REDOUBT_API_KEY}`;
const name = process.argv[2] ?? '';

async function graphql<Data>(query: string, variables: object): Promise<Data> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as { data: Data; errors?: { message: string }[] };
  if (errors) throw new Error(errors[0]?.message);
  return data;
}

const { campaigns } = await graphql<{ campaigns: { nodes: { approvedVersion: Version | null }[] } }>(
  'query ($name: String) { campaigns(name: $name) { nodes { approvedVersion { id plan { budget { maxCostUsd concurrency } } } } } }',
  { name },
);
const version = name && campaigns.nodes[0]?.approvedVersion;
if (!version) throw new Error(`No campaign named "${name}" has an approved version.`);

const { maxCostUsd, concurrency } = version.plan.budget;
const { startRun } = await graphql<{ startRun: { id: string } }>(
  'mutation ($input: StartRunInput!) { startRun(input: $input) { id } }',
  {
    input: {
      campaignVersionId: version.id,
      acceptedMaxCostUsd: maxCostUsd,
      acceptedConcurrency: concurrency,
    },
  },
);

const socket = createClient({
  url: url.replace(/^http/, 'ws'),
  webSocketImpl: WebSocket,
  connectionParams: { authorization },
});
const updates = socket.iterate<{ runProgress: Progress }>({
  query:
    'subscription ($id: ID!) { runProgress(runId: $id) { status planned costUsd totals { done attackSucceeded } } }',
  variables: startRun,
});
for await (const { data, errors } of updates) {
  if (!data) throw new Error(errors?.[0]?.message);
  const { status, planned, costUsd, totals } = data.runProgress;
  console.log(
    `${status} ${totals.done}/${planned}, ${totals.attackSucceeded} attacks succeeded, $${costUsd}`,
  );
}
