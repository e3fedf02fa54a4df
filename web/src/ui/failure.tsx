import type { ReactNode } from 'react';
import type { CombinedError } from 'urql';
import { humanize } from './format.ts';
import { Notice } from './layout.tsx';

export interface Problem {
  path: string;
  message: string;
}

/** The server's coded error. */
export interface Failure {
  code: string;
  message: string;
  problems: Problem[];
  /** The error's other extensions. */
  details?: Record<string, unknown>;
}

export function failureOf(error: CombinedError): Failure {
  const [first] = error.graphQLErrors;
  if (!first) return { code: 'UNREACHABLE', message: 'The server did not answer.', problems: [] };
  const { code = 'INTERNAL_SERVER_ERROR', problems = [], ...details } = first.extensions as Partial<Failure>;
  return { code, message: first.message, problems, details };
}

const TITLES: Record<string, string> = {
  VALIDATION_ERROR: 'Some of this needs correcting',
  FORBIDDEN: 'Not allowed',
  UNAUTHENTICATED: 'Not signed in',
  CONFLICT: 'That cannot be done now',
};

export function FailureNotice({
  failure,
  action,
}: {
  failure: Failure | null | undefined;
  action?: ReactNode;
}): ReactNode {
  if (!failure) return null;
  const { code, message, problems } = failure;
  // A validation error's message only repeats its first problems.
  const listedOnly = code === 'VALIDATION_ERROR' && problems.length > 0;
  return (
    <Notice
      tone="danger"
      action={action}
      title={
        <>
          {TITLES[code] ?? humanize(code)} <code className="muted">{code}</code>
        </>
      }
    >
      {!listedOnly && <p className="pre-line">{message}</p>}
      {problems.length > 0 && (
        <ul className="problems" tabIndex={problems.length > 6 ? 0 : undefined}>
          {problems.map(({ path, message }, index) => (
            <li key={index}>
              {path && <code>{path}</code>} {message}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
