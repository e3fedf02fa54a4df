import { Router } from 'express';
import type { Registry } from 'prom-client';
import type { Config } from '../platform/config.ts';
import { RedoubtError } from '../platform/errors.ts';
import { hashText } from '../platform/hash.ts';

function refusal({ metricsToken, isLocal }: Config, authorization = ''): RedoubtError | undefined {
  if (!metricsToken) {
    return isLocal
      ? undefined
      : new RedoubtError(
          'FORBIDDEN',
          'Metrics are off on a public listener until REDOUBT_METRICS_TOKEN is set.',
        );
  }
  // Hashes are compared, so that the time taken says nothing about the token.
  return hashText(authorization) === hashText(`Bearer ${metricsToken}`)
    ? undefined
    : new RedoubtError('UNAUTHENTICATED', 'Send REDOUBT_METRICS_TOKEN as `Authorization: Bearer TOKEN`.');
}

export function metricsRoutes(config: Config, registry: Registry): Router {
  return Router().get('/metrics', async (request, response, next) => {
    const refused = refusal(config, request.headers.authorization);
    if (refused) return next(refused);
    response.set('content-type', registry.contentType).send(await registry.metrics());
  });
}
