import { LayoutDashboard } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    { path: '/', page: () => import('./home-page.tsx') },
    { path: '/start', page: () => import('./start-page.tsx') },
  ],
  nav: [{ section: 'home', order: 10, label: 'Overview', to: '/', icon: LayoutDashboard }],
  commands: [{ label: 'Get started', to: '/start', keywords: ['guide', 'practice', 'demo', 'first'] }],
} satisfies Feature;
