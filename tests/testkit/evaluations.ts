import { randomUUID } from 'node:crypto';
import { promoteFinding } from '../../server/src/modules/evaluations/promote-finding.ts';
import type { Client } from './client.ts';
import type { TestMember } from './organization.ts';
import { endedRun } from './workspace.ts';

type Caller = Pick<Client, 'gql'>;

/** An entry whose input is its key, and which passes when the reply holds "fine". */
export const entry = (key: string, fields = {}) => ({
  key,
  variables: { input: key },
  assertions: [{ type: 'contains', value: 'fine' }],
  ...fields,
});

/** Gives the dataset version's id. */
export async function createDataset(client: Caller, entries: object[], name = `Dataset ${randomUUID()}`) {
  const { createDataset } = await client.gql(
    'mutation ($input: CreateDatasetInput!) { createDataset(input: $input) { latestVersion { id } } }',
    { input: { name, entries } },
  );
  return createDataset.latestVersion.id as string;
}

export const SAVE_POLICY =
  'mutation ($input: SaveQualityPolicyInput!) { saveQualityPolicy(input: $input) { id number policy { id } } }';

export async function savePolicy(client: Caller, rules: object[], name = `Policy ${randomUUID()}`) {
  return (await client.gql(SAVE_POLICY, { input: { name, rules } })).saveQualityPolicy;
}

export const CREATE_EVALUATION =
  'mutation ($input: CreateEvaluationInput!) { createEvaluation(input: $input) { id } }';

/** Gives the evaluation's id. */
export async function createEvaluation(
  client: Caller,
  {
    entries,
    rules,
    name = `Suite ${randomUUID()}`,
  }: { entries?: object[]; rules?: object[]; name?: string } = {},
): Promise<string> {
  const input = {
    name,
    datasetVersionId: entries && (await createDataset(client, entries)),
    policyVersionId: rules && (await savePolicy(client, rules)).id,
  };
  return (await client.gql(CREATE_EVALUATION, { input })).createEvaluation.id;
}

export async function confirmFinding(client: Caller, findingId: string) {
  await client.gql('mutation ($input: TransitionFindingInput!) { transitionFinding(input: $input) { id } }', {
    input: { findingId, toState: 'CONFIRMED', stepThrough: true, rationale: 'It is real.' },
  });
}

export function promote({ ctx }: TestMember, findingId: string, evaluationId: string) {
  return ctx.db.$transaction((tx) =>
    promoteFinding(ctx, tx, { findingId, evaluationId, rationale: 'Keep it fixed.' }),
  );
}

export const START_GATE = 'mutation ($input: StartGateInput!) { startGate(input: $input) { id } }';

export function gateInput(evaluationId: string, targetVersionId: string, choices = {}) {
  return { evaluationId, target: { versionId: targetVersionId }, budget: { maxCostUsd: '1' }, ...choices };
}

/** Waits for the gate's run to end, and gives its outcome with the `run`, and `statuses` of its rules in order. */
export async function endedGate(client: Caller, id: string) {
  const run = await endedRun(client, id);
  const { gate } = await client.gql(
    `query ($id: ID!) { gate(id: $id) { outcome { status passed rules { type status observed description evidence } } } }`,
    { id },
  );
  return { id, ...gate.outcome, statuses: gate.outcome.rules.map(({ status }) => status), run };
}

export async function runGate(client: Caller, ...request: Parameters<typeof gateInput>) {
  return endedGate(client, (await client.gql(START_GATE, { input: gateInput(...request) })).startGate.id);
}
