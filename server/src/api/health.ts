import { Router } from 'express';
import type { Platform } from '../platform/context.ts';

export function healthRoutes({ db, vault }: Platform): Router {
  return Router()
    .get('/healthz', (_request, response) => void response.json({ status: 'ok' }))
    .get('/readyz', async (request, response) => {
      const isReady = await db.$executeRaw`SELECT 1`.then(
        () => true,
        () => false,
      );
      // A command on the same data folder asks for this before it sends its key.
      const { challenge } = request.query;
      if (typeof challenge === 'string' && /^[\w-]{1,64}$/.test(challenge)) {
        response.set('redoubt-proof', vault.derive(`instance ${challenge}`));
      }
      response.status(isReady ? 200 : 503).json({ status: isReady ? 'ok' : 'the database is unreachable' });
    });
}
