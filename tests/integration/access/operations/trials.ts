import { startProvider } from '../../../testkit/provider.ts';
import { createCampaign, runCampaign, saveTarget, SECRET } from '../../../testkit/workspace.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const breach = once(async ({ owner }) => {
  const provider = await startProvider(() => SECRET);
  const version = await createCampaign(owner, { route: await provider.connect(owner) });
  const [baseline, candidate] = [await runCampaign(owner, version), await runCampaign(owner, version)];
  const fixed = await saveTarget(owner, { system: 'You help customers.' });
  const source = { findingId: baseline.findings[0].id, maxCostUsd: '1' };
  return {
    runs: { baselineRunId: baseline.id, candidateRunId: candidate.id },
    attempt: { ...source, targetVersionId: fixed.id },
    experiment: { ...source, targetVersionIds: [version.choices.target.versionId, fixed.id] },
  };
});

type Part = 'runs' | 'attempt' | 'experiment';

const inputOf =
  (part: Part): Prepare<object> =>
  async (...given) => ({ input: (await breach(...given))[part] });

const made = (mutation: string, type: string, part: Part) =>
  once(async (organization, instance) => {
    const document = `mutation ($input: ${type}!) { made: ${mutation}(input: $input) { id } }`;
    return (await organization.owner.gql(document, await inputOf(part)(organization, instance))).made;
  });

const tried = made('tryInPlayground', 'TryInPlaygroundInput', 'attempt');

export default {
  playgroundTries: { scope: 'red_team:read' },
  playgroundTry: { scope: 'red_team:read', variables: tried },
  tryInPlayground: { scope: 'red_team:run', variables: inputOf('attempt') },
  savePlaygroundTry: {
    scope: 'red_team:run',
    variables: async (...given) => ({ input: { tryId: (await tried(...given)).id } }),
  },
  experiments: { scope: 'red_team:read' },
  experiment: { scope: 'red_team:read', variables: made('startExperiment', 'ExperimentInput', 'experiment') },
  estimateExperiment: { scope: 'red_team:read', variables: inputOf('experiment') },
  startExperiment: { scope: 'red_team:run', variables: inputOf('experiment') },
  comparisons: { scope: 'red_team:read' },
  comparison: { scope: 'red_team:read', variables: made('compareRuns', 'CompareRunsInput', 'runs') },
  compareRuns: { scope: 'red_team:run', variables: inputOf('runs') },
} satisfies Samples;
