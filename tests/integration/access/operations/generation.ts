import { startProvider } from '../../../testkit/provider.ts';
import { generate, wellBehaved } from '../../generation/generator.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const model = once(async ({ owner }) => (await startProvider(wellBehaved)).connect(owner));
const generation = once(async (organization, instance) =>
  generate(organization.owner, await model(organization, instance)),
);
const byId: Prepare<object> = async (...args) => ({ id: (await generation(...args)).id });

export default {
  generations: { scope: 'red_team:read', variables: async (...args) => (await generation(...args), {}) },
  generation: { scope: 'red_team:read', variables: byId },
  generationProgress: { scope: 'red_team:read', variables: byId },
  generateAttackCases: {
    scope: 'red_team:run',
    variables: async (...args) => ({ input: await model(...args) }),
  },
  importGeneratedCases: {
    scope: 'red_team:run',
    async variables(...args) {
      const { id, candidates } = await generation(...args);
      return {
        input: { generationId: id, approvedCandidateIds: [candidates[0].id], dataset: { name: 'Generated' } },
      };
    },
  },
} satisfies Samples;
