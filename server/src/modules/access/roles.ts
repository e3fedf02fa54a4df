import type { Role } from '../../generated/prisma/client.ts';
import { RedoubtError } from '../../platform/errors.ts';
import { SCOPES, type Scope } from '../../platform/principal.ts';
import type { CallerContext } from './caller.ts';

export const ROLE_SCOPES: Record<Role, readonly Scope[]> = {
  viewer: ['red_team:read'],
  member: ['red_team:read', 'red_team:run'],
  admin: SCOPES,
  owner: SCOPES,
};

/** Who is handing out or taking away a role. A key's scopes may be fewer than its creator's role has. */
export interface Grantor {
  role?: Role;
  scopes: ReadonlySet<Scope>;
}

/** Nobody gives, changes or removes a role that can do more than they can. */
export function canGrant({ role: own, scopes }: Grantor, role: Role): boolean {
  if (role === 'owner' && own !== 'owner') return false;
  return scopes.has('org:manage') && ROLE_SCOPES[role].every((scope) => scopes.has(scope));
}

export function requireGrant(grantor: Grantor, role: Role): void {
  if (canGrant(grantor, role)) return;
  const message =
    role === 'owner' && grantor.role !== 'owner'
      ? 'Only an owner can add, change or remove an owner.'
      : `This key lacks a scope that the role ${role} has.`;
  throw new RedoubtError('FORBIDDEN', message);
}

export function grantorOf({ caller, principal }: CallerContext): Grantor {
  return { role: caller.role, scopes: principal.scopes };
}
