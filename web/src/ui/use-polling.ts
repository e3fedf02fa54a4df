import { useEffect } from 'react';
import type { UseQueryExecute } from 'urql';

const POLL_MS = 2000;

/** Keeps a list up to date while some of its rows are still changing. */
export function usePolling(askAgain: UseQueryExecute, active: boolean | undefined): void {
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => askAgain({ requestPolicy: 'network-only' }), POLL_MS);
    return () => clearInterval(timer);
  }, [active, askAgain]);
}
