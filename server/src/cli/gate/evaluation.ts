import { invalid } from '../../platform/errors.ts';
import type { Client } from '../client.ts';
import { store, type Named } from '../scan/register.ts';
import type { GateRequest } from './request.ts';

interface Evaluation {
  id: string;
  datasetVersion: { id: string } | null;
  policyVersion: { id: string } | null;
}

const FIND = `query ($name: String!) {
  list: evaluations(name: $name) { nodes { id datasetVersion { id } policyVersion { id } } }
}`;

/** Gives the evaluation's id. It is changed only if a file differs from it, so unchanged files need no right to approve. */
export async function registerEvaluation(
  client: Client,
  { name, dataset: file, policy }: GateRequest,
): Promise<string> {
  const [existing] = (await client.request<Named<Evaluation>>(FIND, { name })).list.nodes;
  if (!existing && !file) {
    throw invalid(
      'evaluation',
      `none is named "${name}". Create it in the workbench, or give --dataset FILE.`,
    );
  }
  const rules = policy?.rules.map((rule) => ({ ...rule, type: rule.type.toUpperCase() }));
  const datasetVersion = file
    ? await store(client, 'importDataset', 'ImportDatasetInput', { name, file, replaceAll: true })
    : existing?.datasetVersion;
  const policyVersion = policy
    ? await store(client, 'saveQualityPolicy', 'SaveQualityPolicyInput', { name, ...policy, rules })
    : existing?.policyVersion;

  const bound = { datasetVersionId: datasetVersion?.id, policyVersionId: policyVersion?.id };
  if (!existing)
    return (await store(client, 'createEvaluation', 'CreateEvaluationInput', { name, ...bound })).id;
  if (
    bound.datasetVersionId !== existing.datasetVersion?.id ||
    bound.policyVersionId !== existing.policyVersion?.id
  ) {
    await store(client, 'updateEvaluation', 'UpdateEvaluationInput', { evaluationId: existing.id, ...bound });
  }
  return existing.id;
}
