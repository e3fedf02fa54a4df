import { Inbox, SearchX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CombinedError } from 'urql';
import { Button } from './button.tsx';
import { failureOf, FailureNotice } from './failure.tsx';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** The next step. */
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

/** For a list that is empty only because of its filters. */
export function NoMatches(): ReactNode {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      Clear a filter to see more.
    </Empty>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

interface LoadedProps<Data> {
  result: { data?: Data; error?: CombinedError };
  children: (data: Data) => ReactNode;
}

/** Draws a query's data, or its loading or failed state. */
export function Loaded<Data>({ result: { data, error }, children }: LoadedProps<Data>): ReactNode {
  const failure = error && failureOf(error);
  if (failure?.code === 'NOT_FOUND') {
    return (
      <Empty icon={SearchX} title={failure.message} action={<Button to="/">Go to the overview</Button>}>
        The link may be mistyped, or belong to another organization.
      </Empty>
    );
  }
  // Data stays on the screen while the connection is down; the offline banner says so.
  if (failure && !(data && failure.code === 'UNREACHABLE')) {
    const label = failure.code === 'UNAUTHENTICATED' ? 'Sign in' : 'Try again';
    return (
      <div className="failed">
        <FailureNotice
          failure={failure}
          action={<Button onClick={() => location.reload()}>{label}</Button>}
        />
      </div>
    );
  }
  return data ? children(data) : <Loading />;
}
