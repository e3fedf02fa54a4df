import type { Module } from '../../platform/module.ts';
import { ScorerResolver, ScorerVersionResolver } from './scorers.resolver.ts';
import { TargetResolver, TargetVersionResolver } from './targets.resolver.ts';

export const artifactsModule: Module = {
  resolvers: [TargetResolver, TargetVersionResolver, ScorerResolver, ScorerVersionResolver],
};
