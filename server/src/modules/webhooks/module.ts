import type { Module } from '../../platform/module.ts';
import { DeliveriesResolver } from './deliveries.resolver.ts';
import { webhookJob } from './job.ts';
import { WebhooksResolver } from './webhooks.resolver.ts';

export const webhooksModule: Module = {
  resolvers: [WebhooksResolver, DeliveriesResolver],
  jobs: [webhookJob],
};
