import { createContext, use, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useQuery } from 'urql';
import { Loaded } from '../ui/states.tsx';
import { graphql, type ResultOf } from './graphql.ts';

export type Scope = 'red_team:read' | 'red_team:run' | 'red_team:approve' | 'org:manage';

const ViewerQuery = graphql(`
  query ShellViewer {
    viewer {
      user {
        id
        name
        email
      }
      organization {
        id
        name
      }
      role
      scopes
    }
  }
`);

type SignedIn = NonNullable<ResultOf<typeof ViewerQuery>['viewer']>;

export type Viewer = SignedIn & {
  can: (scope: Scope) => boolean;
  /** For a button's `closedBecause`: why the viewer may not, or nothing if they may. */
  lacks: (scope: Scope) => string | undefined;
};

export const ViewerContext = createContext<SignedIn | null>(null);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('useViewer is for pages inside the shell.');
  const can = (scope: Scope): boolean => viewer.scopes.includes(scope);
  const lacks = (scope: Scope): string | undefined =>
    can(scope) ? undefined : `Your role lacks the ${scope} permission. An admin can change your role.`;
  return { ...viewer, can, lacks };
}

/** Sends a stranger to sign in, with the page they wanted in `?next=`. */
export function RequireViewer({ children }: { children: ReactNode }): ReactNode {
  const [result] = useQuery({ query: ViewerQuery });
  const { pathname, search } = useLocation();
  const next = pathname === '/' ? '' : `?${new URLSearchParams({ next: pathname + search }).toString()}`;
  return (
    <Loaded result={result}>
      {({ viewer }) =>
        viewer ? (
          <ViewerContext key={viewer.organization.id} value={viewer}>
            {children}
          </ViewerContext>
        ) : (
          <Navigate to={`/sign-in${next}`} replace />
        )
      }
    </Loaded>
  );
}
