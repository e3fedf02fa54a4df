import { once, type Samples } from '../samples.ts';

const entry = (key: string) => ({
  key,
  variables: { input: key },
  assertions: [{ type: 'contains', value: 'open' }],
});
const file = { name: 'rows.csv', content: 'input,contains\nWhen do you open?,nine\n' };
const dataset = once(async ({ owner }) => {
  const query =
    'mutation ($input: CreateDatasetInput!) { createDataset(input: $input) { id latestVersion { id } } }';
  return (await owner.gql(query, { input: { name: 'Hours', entries: [entry('hours')] } })).createDataset;
});

export default {
  datasets: { scope: 'red_team:read', variables: async (...args) => (await dataset(...args), {}) },
  dataset: { scope: 'red_team:read', variables: async (...args) => ({ id: (await dataset(...args)).id }) },
  datasetVersion: {
    scope: 'red_team:read',
    variables: async (...args) => (await dataset(...args)).latestVersion,
  },
  previewDatasetImport: { scope: 'red_team:run', variables: () => ({ file }) },
  createDataset: {
    scope: 'red_team:run',
    variables: () => ({ input: { name: 'Returns', entries: [entry('returns')] } }),
  },
  editDataset: {
    scope: 'red_team:run',
    variables: async (...args) => ({
      input: { datasetId: (await dataset(...args)).id, add: [entry('sundays')] },
    }),
  },
  importDataset: {
    scope: 'red_team:run',
    variables: async (...args) => ({ input: { datasetId: (await dataset(...args)).id, file } }),
  },
} satisfies Samples;
