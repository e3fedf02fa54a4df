import type { Module } from '../../platform/module.ts';
import { InboxResolver } from './inbox.resolver.ts';
import { CampaignTrendResolver, CoverageResolver, TrendPointResolver } from './overview.resolver.ts';
import { PracticeResolver } from './practice.resolver.ts';
import { SearchResolver } from './search.resolver.ts';
import { WorkspaceResolver } from './workspace.resolver.ts';

export const workspaceModule: Module = {
  resolvers: [
    WorkspaceResolver,
    InboxResolver,
    SearchResolver,
    PracticeResolver,
    CampaignTrendResolver,
    TrendPointResolver,
    CoverageResolver,
  ],
};
