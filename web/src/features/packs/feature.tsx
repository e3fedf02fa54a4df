import { Package } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';
import { graphql } from '../../app/graphql.ts';

const SearchQuery = graphql(`
  query SearchPacks($search: String) {
    riskPacks(first: 5, search: $search) {
      nodes {
        id
        name
      }
    }
  }
`);

export default {
  routes: [
    { path: '/packs', page: () => import('./packs-page.tsx') },
    { path: '/packs/new', page: () => import('./new-pack-page.tsx') },
    { path: '/packs/:id', page: () => import('./latest-version-page.tsx') },
    { path: '/packs/:id/versions/:versionId', page: () => import('./version-page.tsx') },
  ],
  nav: [{ section: 'library', order: 10, label: 'Packs', to: '/packs', icon: Package }],
  commands: [
    { label: 'New risk pack', to: '/packs/new', scope: 'red_team:run' },
    {
      label: 'Import attack cases',
      to: '/packs/new?from=file',
      keywords: ['upload', 'csv', 'promptfoo', 'garak', 'pyrit'],
      scope: 'red_team:run',
    },
  ],
  search: [
    {
      group: 'Packs',
      icon: Package,
      async search(search, client) {
        const { data } = await client.query(SearchQuery, { search });
        return data?.riskPacks.nodes.map(({ id, name }) => ({ label: name, to: `/packs/${id}` })) ?? [];
      },
    },
  ],
} satisfies Feature;
