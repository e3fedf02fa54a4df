import { waitFor } from '../../../testkit/index.ts';
import { startProvider, type Handler } from '../../../testkit/provider.ts';
import { createCampaign, runCampaign, runInput, SECRET, startRun } from '../../../testkit/workspace.ts';
import { once, type Samples } from '../samples.ts';

async function campaignOn(owner: Parameters<typeof startRun>[0], handler: Handler) {
  const provider = await startProvider(handler);
  return { provider, version: await createCampaign(owner, { route: await provider.connect(owner) }) };
}

const leaky = once(async ({ owner }) => {
  const { version } = await campaignOn(owner, () => SECRET);
  return { version, run: await runCampaign(owner, version) };
});

export default {
  runs: { scope: 'red_team:read', variables: async (...given) => (await leaky(...given)) && {} },
  run: { scope: 'red_team:read', variables: async (...given) => ({ id: (await leaky(...given)).run.id }) },
  runProgress: {
    scope: 'red_team:read',
    variables: async (...given) => ({ runId: (await leaky(...given)).run.id }),
  },
  result: {
    scope: 'red_team:read',
    variables: async (...given) => ({ id: (await leaky(...given)).run.results[0].id }),
  },
  startRun: {
    scope: 'red_team:run',
    variables: async (...given) => ({ input: runInput((await leaky(...given)).version) }),
  },
  cancelRun: {
    scope: 'red_team:run',
    async variables({ owner }) {
      // A long wait before a retry keeps the run going, with no call in flight.
      const { provider, version } = await campaignOn(owner, () => ({
        status: 429,
        headers: { 'retry-after': '120' },
      }));
      const runId = await startRun(owner, version);
      await waitFor(() => provider.requests.length > 0);
      return { input: { runId, rationale: 'Wrong target.' } };
    },
  },
  resumeRun: {
    scope: 'red_team:run',
    async variables({ owner }) {
      const { version } = await campaignOn(owner, () => ({ status: 401 }));
      return { input: { runId: (await runCampaign(owner, version)).id } };
    },
  },
  eraseTranscript: {
    scope: 'org:manage',
    variables: async (...given) => ({
      input: { resultId: (await leaky(...given)).run.results[1].id, rationale: 'It holds a name.' },
    }),
  },
} satisfies Samples;
