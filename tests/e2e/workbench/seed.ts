import type { TestInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { createCampaign, reviseCampaign, runCampaign, saveTarget } from '../../testkit/workspace.ts';
import { PROMPTS, shopModel } from './shop.ts';
import { approvePack } from './steps.ts';

const PACKS = ['starter', 'system-prompt-leakage', 'improper-output-handling'];

/** A team some weeks in: four revisions of a shop assistant, each attacked, and work that waits for review. */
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
  return { ...organization, provider, route, targets, runs, version, draft, proposed };
}
