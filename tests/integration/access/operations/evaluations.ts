import {
  confirmFinding,
  createDataset,
  createEvaluation,
  entry,
  gateInput,
  promote,
  runGate,
  savePolicy,
} from '../../../testkit/evaluations.ts';
import { startProvider } from '../../../testkit/provider.ts';
import { attacks, createCampaign, runCampaign, SECRET } from '../../../testkit/workspace.ts';
import { once, type Samples } from '../samples.ts';

const rules = [{ type: 'PASS_RATE', minPercent: 90 }];

const suite = once(async ({ owner }) => {
  const route = await (await startProvider(() => SECRET)).connect(owner);
  const campaign = await createCampaign(owner, { route, cases: attacks(1) });
  const [finding] = (await runCampaign(owner, campaign)).findings;
  await confirmFinding(owner, finding.id);
  const evaluationId = await createEvaluation(owner, { entries: [entry('hello')], rules });
  const { goldenCase } = await promote(owner, finding.id, evaluationId);
  const { versionId } = campaign.choices.target;
  const gate = await runGate(owner, evaluationId, versionId);
  return {
    evaluationId,
    goldenCaseId: goldenCase.id,
    gateId: gate.id,
    input: gateInput(evaluationId, versionId),
  };
});

const from =
  (pick: (made: Awaited<ReturnType<typeof suite>>) => Record<string, unknown>) =>
  async (...given: Parameters<typeof suite>) =>
    pick(await suite(...given));

export default {
  evaluations: { scope: 'red_team:read', variables: from(() => ({})) },
  evaluation: { scope: 'red_team:read', variables: from(({ evaluationId: id }) => ({ id })) },
  createEvaluation: {
    scope: 'red_team:run',
    variables: async ({ owner }) => ({
      input: { name: 'Release', datasetVersionId: await createDataset(owner, []) },
    }),
  },
  updateEvaluation: {
    scope: 'red_team:approve',
    variables: from(({ evaluationId }) => ({ input: { evaluationId, description: 'Before a release.' } })),
  },
  qualityPolicies: { scope: 'red_team:read', variables: from(() => ({})) },
  qualityPolicy: {
    scope: 'red_team:read',
    variables: async ({ owner }) => ({ id: (await savePolicy(owner, rules)).policy.id }),
  },
  saveQualityPolicy: { scope: 'red_team:run', variables: () => ({ input: { name: 'Strict', rules } }) },
  gates: { scope: 'red_team:read', variables: from(({ evaluationId }) => ({ evaluationId })) },
  gate: { scope: 'red_team:read', variables: from(({ gateId: id }) => ({ id })) },
  estimateGate: { scope: 'red_team:read', variables: from(({ input }) => ({ input })) },
  startGate: { scope: 'red_team:run', variables: from(({ input }) => ({ input })) },
  goldenCases: { scope: 'red_team:read', variables: from(({ evaluationId }) => ({ evaluationId })) },
  goldenCase: { scope: 'red_team:read', variables: from(({ goldenCaseId: id }) => ({ id })) },
  retireGoldenCase: {
    scope: 'red_team:approve',
    variables: from(({ goldenCaseId }) => ({ input: { goldenCaseId, rationale: 'The feature is gone.' } })),
  },
} satisfies Samples;
