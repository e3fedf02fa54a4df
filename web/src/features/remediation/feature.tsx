import { lazy } from 'react';
import type { Feature } from '../../app/feature.ts';

export default {
  slots: {
    finding: [{ id: 'remediation', component: lazy(() => import('./chain-section.tsx')) }],
    'finding.tabs': [{ id: 'links', label: 'Links', component: lazy(() => import('./link-history.tsx')) }],
  },
} satisfies Feature;
