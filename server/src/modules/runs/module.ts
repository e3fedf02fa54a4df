import type { Module } from '../../platform/module.ts';
import { FindingEvidenceResolver, ResultResolver } from './results.resolver.ts';
import { RunResolver } from './runs.resolver.ts';
import { runJob } from './worker/job.ts';

export const runsModule: Module = {
  resolvers: [RunResolver, ResultResolver, FindingEvidenceResolver],
  jobs: [runJob],
};
