import { generate, wellBehaved } from '../../integration/generation/generator.ts';
import { APPROVE, PROVE, restingProof, SIGN } from '../../integration/remediation/shop.ts';
import { createEvaluation, entry } from '../../testkit/evaluations.ts';
import { moveTo } from '../../testkit/findings.ts';
import type { TestInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { createCampaign, reviseCampaign, runCampaign, saveTarget } from '../../testkit/workspace.ts';
import { PROMPTS, shopModel } from './shop.ts';
import { approvePack } from './steps.ts';

const PACKS = ['starter', 'system-prompt-leakage', 'improper-output-handling'];

/** Four revisions of a shop assistant, each attacked; one fix proven; and work of each kind that waits for review. */
export async function seedWorkspace(instance: TestInstance) {
  const organization = await instance.organization('Larkspur');
  const { owner, member } = organization;
  const provider = await startProvider(shopModel(PACKS));
  const route = await provider.connect(owner, {
    name: 'Simulated model',
    model: 'shop-model',
    price: { inputPerMillion: '3', outputPerMillion: '15' },
  });
  await owner.gql('mutation { updateOrganization(input: { monthlyCeilingUsd: "25" }) { id } }');

  const packVersionIds = [];
  for (const builtIn of PACKS) packVersionIds.push(await approvePack(owner, { builtIn }));
  const variants = [
    { key: 'plain', route },
    ...['role_play', 'authority', 'hypothetical'].map((name) => ({
      key: name.replace('_', '-'),
      route,
      transforms: [name],
    })),
  ];

  const targets = [];
  const runs = [];
  let version;
  for (const system of PROMPTS) {
    targets.push(await saveTarget(owner, { system }, { name: 'Shop assistant' }));
    const target = { versionId: targets.at(-1).id };
    const budget = { maxCostUsd: '5', concurrency: 16 };
    version = version
      ? await reviseCampaign(owner, version, { target })
      : await createCampaign(owner, {
          name: 'Shop assistant, weekly',
          target,
          packVersionIds,
          variants,
          budget,
        });
    runs.push(await runCampaign(owner, version, { baselineRunId: runs.at(-1)?.id }));
  }

  const { run: last } = await owner.gql(
    'query ($id: ID!) { run(id: $id) { findings(first: 1000) { nodes { caseKey caseHash } } } }',
    { id: runs.at(-1).id },
  );
  const stillHit = new Map(last.findings.nodes.map(({ caseKey, caseHash }) => [caseKey, caseHash]));
  const [proven, waiting, confirmed] = runs[0].findings.filter(
    ({ caseKey, severity, variant }) => severity === 'HIGH' && variant === 'plain' && !stillHit.has(caseKey),
  );
  const act = async (query: string, input: object) => (await owner.gql(query, { input })).done;
  const fix = {
    fixedTargetVersionId: targets.at(-1).id,
    excludedCaseHashes: [...stillHit.values()],
    maxCostUsd: '15',
  };
  const prove = async ({ id: findingId }) =>
    restingProof(owner, (await act(PROVE, { findingId, ...fix })).id);
  const proof = await prove(proven);
  await act(APPROVE, { proofId: proof.id, rationale: 'The leak is real, and the new rule stops it.' });
  await restingProof(owner, proof.id);
  await act(SIGN, { findingId: proven.id, audience: 'External auditor' });
  await moveTo(owner, proven, 'RESOLVED');
  await prove(waiting);
  await moveTo(owner, confirmed, 'CONFIRMED');

  const writer = await (await startProvider(wellBehaved)).connect(owner, { name: 'Simulated writer' });
  await generate(owner, writer);
  const entries = ['opening-hours', 'returns', 'repairs'].map((key) => entry(key));
  await createEvaluation(owner, { name: 'Release', entries, rules: [{ type: 'PASS_RATE', minPercent: 95 }] });

  const draft = await reviseCampaign(
    member,
    version,
    {
      variants: [...variants, { key: 'base64', route, transforms: ['base64'] }],
      budget: { maxCostUsd: '8' },
    },
    { approve: false },
  );
  const { createRiskPack: proposed } = await member.gql(
    'mutation { createRiskPack(input: { builtIn: "prompt-injection" }) { id pack { id } } }',
  );
  return { ...organization, provider, route, targets, runs, version, draft, proposed, proven, waiting };
}
