import { Arg, Args, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import type { ApiKey } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Page } from '../../platform/pagination.ts';
import { createApiKey, listApiKeys, revokeApiKey } from './api-keys.ts';
import {
  ApiKeyConnection,
  ApiKeysArgs,
  ApiKeyType,
  CreateApiKeyInput,
  RevokeApiKeyInput,
} from './api-keys.types.ts';

@Resolver()
export class ApiKeysResolver {
  @Query(() => ApiKeyConnection, { description: "The organization's API keys, newest first." })
  apiKeys(@Ctx() ctx: Context, @Args(() => ApiKeysArgs) args: ApiKeysArgs): Promise<Page<ApiKey>> {
    return listApiKeys(ctx, args);
  }

  @Mutation(() => ApiKeyType, { description: 'Creates a key with scopes that the viewer holds.' })
  createApiKey(
    @Ctx() ctx: Context,
    @Arg('input', () => CreateApiKeyInput, { description: 'The key.' }) input: CreateApiKeyInput,
  ): Promise<ApiKey> {
    return createApiKey(ctx, input);
  }

  @Mutation(() => ApiKeyType, { description: 'Revokes a key, and closes its open subscriptions.' })
  revokeApiKey(
    @Ctx() ctx: Context,
    @Arg('input', () => RevokeApiKeyInput, { description: 'The key.' }) input: RevokeApiKeyInput,
  ): Promise<ApiKey> {
    return revokeApiKey(ctx, input.id);
  }
}
