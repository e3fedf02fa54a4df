import type { Module } from '../../platform/module.ts';
import { CampaignVersionResolver } from './campaign-versions.resolver.ts';
import { CampaignResolver } from './campaigns.resolver.ts';
import { PlanResolver } from './plan.resolver.ts';

export const campaignsModule: Module = {
  resolvers: [CampaignResolver, CampaignVersionResolver, PlanResolver],
};
