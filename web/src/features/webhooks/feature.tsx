import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export default {
  commands: [{ label: 'Webhooks', to: '/settings?tab=webhooks', scope: 'org:manage', keywords: ['notify'] }],
  slots: {
    'settings.tabs': [
      {
        id: 'webhooks',
        label: 'Webhooks',
        scope: 'org:manage',
        component: lazy(() => import('./webhooks-tab.tsx')),
      },
    ],
  },
} satisfies Feature;
