import { useEffect, useState } from 'react';
import { useClient } from 'urql';
import { useRefresh } from '../../app/api-provider.tsx';
import { graphql } from '../../app/graphql.ts';
import { isActive, RunStateFields, type RunState } from './run-state.ts';

const Progress = graphql(
  `
    subscription LiveRun($id: ID!) {
      runProgress(runId: $id) {
        ...RunStateFields
      }
    }
  `,
  [RunStateFields],
);

const REFRESH_EVERY_MS = 1500;
const RESUBSCRIBE_AFTER_MS = 2000;
const PACE_WINDOW_MS = 30_000;
const SHORTEST_PACE_MS = 1000;

export interface LiveRun extends RunState {
  /** Executions a second, lately. Null until there is enough to tell. */
  pace: number | null;
}

/** Follows a run while it is active, and keeps the page's other queries in step with it. */
export function useLiveRun(stored: RunState): LiveRun {
  const client = useClient();
  const refresh = useRefresh();
  const [live, setLive] = useState<LiveRun | null>(null);
  const [attempt, setAttempt] = useState(0);
  const { id } = stored;
  const active = isActive(stored);

  useEffect(() => {
    if (!active) return;
    let samples: { at: number; done: number }[] = [];
    let changed = false;
    let retry: number | undefined;

    const subscription = client.subscription(Progress, { id }).subscribe(({ data, hasNext }) => {
      if (!hasNext) {
        // The stream ends with the run. If the stored run then still reads as active, it was resumed or the stream broke.
        refresh();
        retry = window.setTimeout(() => setAttempt((count) => count + 1), RESUBSCRIBE_AFTER_MS);
      }
      if (!data) return;
      const now = { at: performance.now(), done: data.runProgress.totals.done };
      samples = [
        ...samples.filter(({ at }, index) => now.at - at < PACE_WINDOW_MS || index === samples.length - 1),
        now,
      ];
      const [first = now] = samples;
      const elapsed = now.at - first.at;
      const pace =
        elapsed >= SHORTEST_PACE_MS && now.done > first.done
          ? (1000 * (now.done - first.done)) / elapsed
          : null;
      changed = true;
      setLive({ ...data.runProgress, pace });
    });

    const timer = setInterval(() => {
      if (changed) refresh();
      changed = false;
    }, REFRESH_EVERY_MS);

    return () => {
      subscription.unsubscribe();
      clearInterval(timer);
      clearTimeout(retry);
      setLive(null);
    };
  }, [client, refresh, id, active, attempt]);

  return active && live && live.totals.done >= stored.totals.done
    ? live
    : { ...stored, pace: (active && live?.pace) || null };
}
