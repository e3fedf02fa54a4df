import { RedoubtError } from './errors.ts';

export const SCOPES = ['red_team:read', 'red_team:run', 'red_team:approve', 'org:manage'] as const;
export type Scope = (typeof SCOPES)[number];

/** Who did something, as stored beside the deed. It outlives the member and the key. */
export type Actor = {
  userId: string;
  name: string;
  /** The API key that was used, if any. */
  keyName: string | null;
};

/** A signed-in member or an API key, acting in one organization. */
export interface Principal {
  organizationId: string;
  actor: Actor;
  scopes: ReadonlySet<Scope>;
}

export function can(principal: Principal, scope: Scope): boolean {
  return principal.scopes.has(scope);
}

/** Checks the scope, and returns the filter that keeps a query inside the principal's organization. */
export function authorize(principal: Principal, scope: Scope): { organizationId: string } {
  if (!can(principal, scope)) {
    throw new RedoubtError('FORBIDDEN', `This needs the ${scope} scope.`, { scope });
  }
  return { organizationId: principal.organizationId };
}
