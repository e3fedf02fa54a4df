import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '../ui/styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, Outlet, ScrollRestoration, type RouteObject } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { Loading } from '../ui/states.tsx';
import { ToastProvider } from '../ui/toast.tsx';
import { ApiProvider } from './api-provider.tsx';
import { CrashPage, NotFoundPage } from './error-pages.tsx';
import type { Feature, FeatureRoute } from './feature.ts';
import { Shell } from './shell.tsx';
import { FeaturesContext } from './slot.tsx';
import { applyTheme, storedTheme } from './theme.ts';

const features = Object.values(
  import.meta.glob<Feature>('../features/*/feature.tsx', { eager: true, import: 'default' }),
);

function toRoute({ path, page }: FeatureRoute): RouteObject {
  return { path, ErrorBoundary: CrashPage, lazy: async () => ({ Component: (await page()).default }) };
}

const pages = features.flatMap(({ routes = [] }) => routes.map(toRoute));
const publicPages = features.flatMap(({ publicRoutes = [] }) => publicRoutes.map(toRoute));

const router = createBrowserRouter(
  [
    {
      element: (
        <>
          <Outlet />
          <ScrollRestoration getKey={({ pathname }) => pathname} />
        </>
      ),
      ErrorBoundary: CrashPage,
      HydrateFallback: Loading,
      children: [
        ...publicPages,
        { Component: Shell, children: [...pages, { path: '*', Component: NotFoundPage }] },
      ],
    },
  ],
  { basename: '/red-team' },
);

applyTheme(storedTheme());

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <FeaturesContext value={features}>
      <ApiProvider>
        <ToastProvider>
          <RouterProvider router={router} />
        </ToastProvider>
      </ApiProvider>
    </FeaturesContext>
  </StrictMode>,
);
