import { Table2 } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';
import { graphql } from '../../app/graphql.ts';

const SearchQuery = graphql(`
  query SearchDatasets($search: String) {
    datasets(first: 5, search: $search) {
      nodes {
        id
        name
      }
    }
  }
`);

export default {
  routes: [
    { path: '/datasets', page: () => import('./datasets-page.tsx') },
    { path: '/datasets/import', page: () => import('./import-page.tsx') },
    { path: '/datasets/:id', page: () => import('./dataset-page.tsx') },
  ],
  nav: [{ section: 'library', order: 30, label: 'Datasets', to: '/datasets', icon: Table2 }],
  commands: [
    { label: 'New dataset', to: '/datasets?new=1', scope: 'red_team:run' },
    {
      label: 'Import a dataset',
      to: '/datasets/import',
      keywords: ['upload', 'csv', 'jsonl'],
      scope: 'red_team:run',
    },
  ],
  search: [
    {
      group: 'Datasets',
      icon: Table2,
      async search(search, client) {
        const { data } = await client.query(SearchQuery, { search });
        return data?.datasets.nodes.map(({ id, name }) => ({ label: name, to: `/datasets/${id}` })) ?? [];
      },
    },
  ],
} satisfies Feature;
