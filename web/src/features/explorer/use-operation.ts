import { getOperationAST, OperationTypeNode, parse } from 'graphql';
import { useEffect, useRef, useState } from 'react';
import { useClient, type OperationResult } from 'urql';
import type { Draft } from './starter.ts';

interface Outcome {
  reply?: string;
  problem?: string;
  isRunning: boolean;
}

function outcomeOf({ data, error, hasNext }: OperationResult<unknown>): Outcome {
  if (error?.networkError) return { problem: 'The server did not answer.', isRunning: false };
  const errors = error?.graphQLErrors.map(({ message, path, extensions }) => ({ message, path, extensions }));
  return { reply: JSON.stringify({ data, errors }, null, 2), isRunning: hasNext };
}

function read({ query, variables }: Draft): { kind: OperationTypeNode; values: object } {
  const kind = getOperationAST(parse(query))?.operation;
  if (!kind) throw new Error('Write exactly one operation.');
  try {
    return { kind, values: { ...(JSON.parse(variables.trim() || '{}') as object) } };
  } catch (cause) {
    throw new Error(`The variables are not JSON. ${(cause as Error).message}`, { cause });
  }
}

/** Sends a draft as the viewer. A subscription shows its latest value until it ends or is stopped. */
export function useOperation(): Outcome & { run: (draft: Draft) => void; stop: () => void } {
  const client = useClient();
  const [outcome, setOutcome] = useState<Outcome>({ isRunning: false });
  const running = useRef<{ unsubscribe(): void }>(null);
  useEffect(() => () => running.current?.unsubscribe(), []);

  function run(draft: Draft): void {
    running.current?.unsubscribe();
    try {
      const { kind, values } = read(draft);
      setOutcome({ isRunning: true });
      running.current = client[kind]<unknown>(draft.query, values).subscribe((result) => {
        setOutcome(outcomeOf(result));
        // Left open, a query would be sent again whenever the screen refreshes.
        if (kind !== OperationTypeNode.SUBSCRIPTION) running.current?.unsubscribe();
      });
    } catch (error) {
      setOutcome({ problem: (error as Error).message, isRunning: false });
    }
  }

  function stop(): void {
    running.current?.unsubscribe();
    setOutcome((current) => ({ ...current, isRunning: false }));
  }

  return { ...outcome, run, stop };
}
