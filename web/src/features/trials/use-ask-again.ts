import { useEffect } from 'react';

const PAUSE_MS = 1000;

/** Repeats a query while its answer is provisional and no subscription will say when that ends. */
export function useAskAgain(provisional: boolean, fetching: boolean, ask: () => void): void {
  useEffect(() => {
    if (!provisional || fetching) return;
    const timer = setTimeout(ask, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [provisional, fetching, ask]);
}
