import type { Module } from '../../platform/module.ts';
import { DatasetResolver } from './dataset.resolver.ts';
import { DatasetEntryResolver, DatasetVersionResolver } from './version.resolver.ts';

export const datasetsModule: Module = {
  resolvers: [DatasetResolver, DatasetVersionResolver, DatasetEntryResolver],
};
