import type { Role } from '../../generated/prisma/client.ts';
import { SCOPES, type Scope } from '../../platform/principal.ts';

export const ROLE_SCOPES: Record<Role, readonly Scope[]> = {
  viewer: ['red_team:read'],
  member: ['red_team:read', 'red_team:run'],
  admin: SCOPES,
  owner: SCOPES,
};
