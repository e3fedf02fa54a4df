import { Router } from 'express';
import { z } from 'zod';
import type { Module } from '../../platform/module.ts';
import { parse } from '../../platform/parse.ts';
import { SigningKeyResolver } from './keys.resolver.ts';
import { publishedKeys } from './keys.ts';
import { ReportResolver } from './reports.resolver.ts';

const querySchema = z.object({ organization: z.string().optional() });

export const reportsModule: Module = {
  resolvers: [ReportResolver, SigningKeyResolver],
  routes: ({ db }) =>
    Router().get('/.well-known/jwks.json', async (request, response) => {
      const { organization } = parse(querySchema, request.query);
      response.set('cache-control', 'no-cache').json(await publishedKeys(db, organization));
    }),
};
