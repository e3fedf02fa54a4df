import type { ReactNode } from 'react';

/** What each key does, at the end of a row. Those that do not fit are left out, the last first. */
export function KeyHints({ keys }: { keys: Record<string, string> }): ReactNode {
  return (
    <span className="key-hints">
      {Object.entries(keys).map(([key, does]) => (
        <span key={key}>
          <kbd>{key}</kbd> {does}
        </span>
      ))}
    </span>
  );
}
