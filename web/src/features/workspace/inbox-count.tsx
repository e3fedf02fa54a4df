import { useEffect, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Count } from '../../ui/badges.tsx';

const CountQuery = graphql(`
  query InboxCount {
    workspace {
      inbox(first: 1) {
        totalCount
      }
    }
  }
`);

export default function InboxCount(): ReactNode {
  const [{ data }, askAgain] = useQuery({ query: CountQuery });
  const { pathname } = useLocation();
  // The sidebar outlives every page, and others add work meanwhile.
  useEffect(() => askAgain({ requestPolicy: 'network-only' }), [pathname, askAgain]);
  const count = data?.workspace.inbox.totalCount;
  return count ? <Count value={count} /> : null;
}
