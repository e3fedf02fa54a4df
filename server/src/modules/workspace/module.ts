import type { Module } from '../../platform/module.ts';
import { CampaignTrendResolver, CoverageResolver, TrendPointResolver } from './overview.resolver.ts';
import { PracticeResolver } from './practice.resolver.ts';
import { WorkspaceResolver } from './workspace.resolver.ts';

export const workspaceModule: Module = {
  resolvers: [
    WorkspaceResolver,
    PracticeResolver,
    CampaignTrendResolver,
    TrendPointResolver,
    CoverageResolver,
  ],
};
