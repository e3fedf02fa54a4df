import { STATUS_CODES } from 'node:http';
import type { ErrorRequestHandler, RequestHandler } from 'express';
import helmet from 'helmet';
import type { Platform } from '../platform/context.ts';
import { RedoubtError, type ErrorCode } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import type { Metrics } from '../platform/metrics.ts';
import { formatError } from './errors.ts';
import type { RequestLocals } from './http-graphql.ts';
import { LIMITS } from './limits.ts';
import { foreignReason } from './origin.ts';

export function securityHeaders({ config }: Platform): RequestHandler {
  const self = "'self'";
  return helmet({
    strictTransportSecurity: config.publicUrl.startsWith('https:') && { includeSubDomains: false },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: "'none'",
        scriptSrc: self,
        styleSrc: self,
        imgSrc: self,
        fontSrc: self,
        connectSrc: self,
        baseUri: "'none'",
        formAction: self,
        frameAncestors: "'none'",
      },
    },
  });
}

const ROUTES = new Set(['/graphql', '/red-team', '/sso', '/healthz', '/readyz', '/metrics', '/.well-known']);

/** Gives each request an id. The log holds no query string, header or body: links and variables carry secrets. */
export function requestLog({ log }: Platform, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const requestId = newId();
    const startedAt = performance.now();
    const { method } = request;
    const path = request.path.split('/', 2).join('/');
    const route = ROUTES.has(path) ? path : 'other';
    const locals = response.set('x-request-id', requestId).locals as RequestLocals;
    locals.log = log.child({ requestId });
    response.once('finish', () => {
      const ms = performance.now() - startedAt;
      const status = response.statusCode;
      metrics.requests.observe({ route, status }, ms / 1000);
      locals.log.debug({ method, route, status, ms: Math.round(ms) }, 'Request served.');
    });
    next();
  };
}

export function refuseForeign({ config }: Platform): RequestHandler {
  return (request, _response, next) => {
    const reason = foreignReason(request.headers, config);
    next(reason && new RedoubtError('FORBIDDEN', reason));
  };
}

const STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
};

/** Express's own errors quote the body or a path on disk, so only their kind is passed on. */
function describeHttpError(status: number, { type, limit }: { type?: string; limit?: number }): RedoubtError {
  if (status === 404) return new RedoubtError('NOT_FOUND', 'Not found.');
  if (type === 'entity.parse.failed')
    return new RedoubtError('VALIDATION_ERROR', 'The request is not valid JSON.');
  if (limit === LIMITS.smallBodyBytes)
    return new RedoubtError('UNAUTHENTICATED', 'Sign in, or send a valid API key.');
  const message = limit
    ? `The request is over the limit of ${limit / 1024 / 1024} MB.`
    : `${STATUS_CODES[status]}.`;
  return new RedoubtError('VALIDATION_ERROR', message);
}

export const reportFailure: ErrorRequestHandler = (
  error: { status?: number; type?: string },
  _request,
  response,
  next,
) => {
  if (response.headersSent) return next(error);
  const status = error instanceof RedoubtError ? (STATUS[error.code] ?? 400) : (error.status ?? 500);
  const failure = error instanceof RedoubtError || status >= 500 ? error : describeHttpError(status, error);
  response.status(status).json({ errors: [formatError(failure, (response.locals as RequestLocals).log)] });
};
