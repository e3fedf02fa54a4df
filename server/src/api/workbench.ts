import { existsSync } from 'node:fs';
import { join } from 'node:path';
import express, { Router } from 'express';
import { packagePath } from '../platform/package.ts';

/** The built SPA. Any path under `/red-team` that is not a file is one of its routes. */
export function workbenchRoutes(): Router {
  const root = packagePath('web/dist');
  return Router()
    .get('/', (_request, response) => response.redirect('/red-team'))
    .use(
      '/red-team/assets',
      express.static(join(root, 'assets'), { immutable: true, maxAge: '1y', fallthrough: false }),
    )
    .use('/red-team', express.static(root, { index: false, redirect: false }))
    .get('/red-team{/*route}', (_request, response) => {
      if (existsSync(join(root, 'index.html'))) {
        response.sendFile('index.html', { root, headers: { 'cache-control': 'no-cache' } });
      } else {
        response.status(503).type('text').send('The workbench is not built. Run `npm run build`.\n');
      }
    });
}
