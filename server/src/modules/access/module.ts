import type { Module } from '../../platform/module.ts';
import { ApiKeysResolver } from './api-keys.resolver.ts';
import { AuditLogResolver } from './audit-log.resolver.ts';
import { MembersResolver } from './members.resolver.ts';
import { ViewerResolver } from './viewer.resolver.ts';

export const accessModule: Module = {
  resolvers: [ViewerResolver, MembersResolver, ApiKeysResolver, AuditLogResolver],
};
