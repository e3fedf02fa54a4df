import { ShieldAlert } from 'lucide-react';
import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    { path: '/findings', page: () => import('./findings-page.tsx') },
    { path: '/findings/review', page: () => import('./review-page.tsx') },
    { path: '/findings/:id', page: () => import('./finding-page.tsx') },
  ],
  nav: [{ section: 'home', order: 30, label: 'Findings', to: '/findings', icon: ShieldAlert }],
  commands: [
    { label: 'Triage new findings', to: '/findings?state=OPEN', keywords: ['open'] },
    { label: 'Show my findings', to: '/findings?owner=me', keywords: ['owner', 'assigned'] },
    { label: 'Review confirmed findings', to: '/findings/review', keywords: ['adjudicate', 'queue'] },
  ],
  slots: {
    'campaign.tabs': [{ id: 'findings', label: 'Findings', component: lazy(() => import('./triage.tsx')) }],
  },
} satisfies Feature;
