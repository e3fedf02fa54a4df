import { Braces } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  routes: [{ path: '/explorer', page: () => import('./explorer-page.tsx') }],
  nav: [{ section: 'organization', order: 25, label: 'API explorer', to: '/explorer', icon: Braces }],
} satisfies Feature;
