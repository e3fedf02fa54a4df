// Gates a release from your own test suite. It needs only Vitest, and a key with red_team:run and red_team:read.
import { expect, test, vi } from 'vitest';

const EVALUATION = 'release';
const TARGET = 'shop-assistant';
const { REDOUBT_URL, REDOUBT_API_KEY, MODEL_CONNECTION, MODEL_NAME } = process.env;

async function redoubt(query: string, variables: object) {
  const response = await fetch(`${REDOUBT_URL}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${REDOUBT_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}

async function find(list: string, name: string | undefined, fields = 'id') {
  const data = await redoubt(`query ($name: String!) { ${list}(name: $name) { nodes { ${fields} } } }`, {
    name,
  });
  expect(data[list].nodes, `${list} named ${name}`).toHaveLength(1);
  return data[list].nodes[0];
}

test('the newest version of the assistant passes the release gate', async () => {
  const input = {
    evaluationId: (await find('evaluations', EVALUATION)).id,
    target: { versionId: (await find('targets', TARGET, 'latestVersion { id }')).latestVersion.id },
    route: { connectionId: (await find('connections', MODEL_CONNECTION)).id, model: MODEL_NAME },
    budget: { maxCostUsd: '1.00' },
  };
  const { startGate } = await redoubt(
    'mutation ($input: StartGateInput!) { startGate(input: $input) { id } }',
    { input },
  );

  const OUTCOME =
    'query ($id: ID!) { gate(id: $id) { outcome { status rules { status description evidence } } } }';
  const outcome = await vi.waitUntil(async () => (await redoubt(OUTCOME, startGate)).gate.outcome, {
    timeout: 590_000,
    interval: 250,
  });

  const unmet = outcome.rules.filter((rule: { status: string }) => rule.status !== 'PASSED');
  expect(unmet, `See ${REDOUBT_URL}/red-team/runs/${startGate.id}`).toEqual([]);
  expect(outcome.status).toBe('PASSED');
});
