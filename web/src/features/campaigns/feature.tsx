import { Swords } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';
import { graphql } from '../../app/graphql.ts';

const SearchCampaigns = graphql(`
  query SearchCampaigns($search: String!) {
    campaigns(search: $search, first: 5) {
      nodes {
        id
        name
      }
    }
  }
`);

export default {
  routes: [
    { path: '/campaigns', page: () => import('./campaigns-page.tsx') },
    { path: '/campaigns/new', page: () => import('./new-campaign-page.tsx') },
    { path: '/campaigns/:id', page: () => import('./campaign-page.tsx') },
    { path: '/campaigns/:id/edit', page: () => import('./edit-campaign-page.tsx') },
  ],
  nav: [{ section: 'attack', order: 20, label: 'Campaigns', to: '/campaigns', icon: Swords }],
  commands: [
    {
      label: 'New campaign',
      to: '/campaigns/new',
      scope: 'red_team:run',
      keywords: ['attack', 'scan', 'run'],
    },
  ],
  search: [
    {
      group: 'Campaigns',
      icon: Swords,
      search: async (search, client) => {
        const { data } = await client.query(SearchCampaigns, { search });
        return data?.campaigns.nodes.map(({ id, name }) => ({ label: name, to: `/campaigns/${id}` })) ?? [];
      },
    },
  ],
} satisfies Feature;
