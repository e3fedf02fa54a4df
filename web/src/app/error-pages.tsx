import { Compass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { Button } from '../ui/button.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';

export function NotFoundPage(): ReactNode {
  return (
    <Page title="Page not found">
      <Empty
        icon={Compass}
        title="There is nothing at this address"
        action={<Button to="/">Go to the overview</Button>}
      >
        The link may be mistyped, or belong to another organization.
      </Empty>
    </Page>
  );
}

export function CrashPage(): ReactNode {
  const error = useRouteError();
  return (
    <Page title="Something went wrong">
      <Empty
        icon={TriangleAlert}
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        Stored data and running work are unaffected. {error instanceof Error && <code>{error.message}</code>}
      </Empty>
    </Page>
  );
}
