import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import type { Webhook } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { archiveWebhook, createWebhook, listWebhooks, updateWebhook } from './webhooks.ts';
import { CreateWebhookInput, UpdateWebhookInput, WebhookIdInput, WebhookType } from './webhooks.types.ts';

@Resolver()
export class WebhooksResolver {
  @Query(() => [WebhookType], { description: "The organization's webhooks, of which there are 20 at most." })
  webhooks(@Ctx() ctx: Context): Promise<Webhook[]> {
    return listWebhooks(ctx);
  }

  @Mutation(() => WebhookType, { description: 'Creates a webhook, and gives its signing secret this once.' })
  createWebhook(
    @Ctx() ctx: Context,
    @Arg('input', () => CreateWebhookInput, { description: 'The webhook.' }) input: CreateWebhookInput,
  ): Promise<Webhook> {
    return createWebhook(ctx, input);
  }

  @Mutation(() => WebhookType, { description: 'Changes a webhook, or replaces its secret.' })
  updateWebhook(
    @Ctx() ctx: Context,
    @Arg('input', () => UpdateWebhookInput, { description: 'The changes.' }) input: UpdateWebhookInput,
  ): Promise<Webhook> {
    return updateWebhook(ctx, input);
  }

  @Mutation(() => WebhookType, { description: 'Stops a webhook for good. Its pending deliveries fail.' })
  archiveWebhook(
    @Ctx() ctx: Context,
    @Arg('input', () => WebhookIdInput, { description: 'The webhook.' }) input: WebhookIdInput,
  ): Promise<Webhook> {
    return archiveWebhook(ctx, input.id);
  }
}
