import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { conflict, invalid, RedoubtError } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';

interface DriverError {
  originalCode?: string;
  originalMessage?: string;
}

/** What PostgreSQL itself refused. Prisma wraps that in one way for raw queries and another for a commit. */
function databaseRefusal(error: unknown): RedoubtError | undefined {
  const wrapped = error as { cause?: DriverError; meta?: { driverAdapterError?: { cause?: DriverError } } };
  const cause = wrapped.meta?.driverAdapterError?.cause ?? wrapped.cause;
  switch (cause?.originalCode) {
    case 'RD001':
      return conflict(cause.originalMessage ?? 'The change is refused.');
    case '23505':
      return conflict('That already exists.');
    case '40001':
    case '40P01':
      return conflict('Another change came first. Try again.');
    default:
      return undefined;
  }
}

// graphql-js quotes the whole offending value, which may hold a secret. Only the parts that cannot are kept.
const INVALID_VARIABLE = /^Variable "\$(\w+)" got invalid value /;
const PATH = / at "([\w.[\]]+)"; /;
const REASONS: [RegExp, (match: RegExpExecArray) => string][] = [
  [/; (Field "\w+" of required type "[\w[\]!]+" was not provided\.)$/, (match) => `${match[1]}`],
  [/; (Field "\w+" is not defined by type "\w+"\.(?: Did you mean [\w", ]+\?)?)$/, (match) => `${match[1]}`],
  [/; Expected non-nullable type "[\w[\]!]+" not to be null\.$/, () => 'is required'],
  [
    / does not exist in "(\w+)" enum\.( Did you mean [\w", ]+\?)?$/,
    (match) => `is not a value of ${match[1]}.${match[2] ?? ''}`,
  ],
  [
    /; (?:Enum |Expected type )?"?(\w+)"?(?: cannot represent| to be an object|\. )/,
    (match) => `must be of type ${match[1]}`,
  ],
];

function invalidVariable(message: string, cause: unknown): RedoubtError | undefined {
  const variable = INVALID_VARIABLE.exec(message)?.[1];
  if (!variable) return undefined;
  const path = PATH.exec(message)?.[1] ?? variable;
  if (cause instanceof RedoubtError) return invalid(path, cause.message);
  for (const [pattern, describe] of REASONS) {
    const match = pattern.exec(message);
    if (match) return invalid(path, describe(match));
  }
  return invalid(path, 'has the wrong type');
}

function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}

function classify(error: unknown): RedoubtError | undefined {
  const cause = rootCause(error);
  if (!(error instanceof Error)) return undefined;
  const known =
    invalidVariable(error.message, cause) ?? (cause instanceof RedoubtError ? cause : databaseRefusal(cause));
  if (known) return known;
  // An error with no path was raised before any resolver ran, so it is about the request.
  const isAboutRequest = error instanceof GraphQLError && !error.path && cause instanceof GraphQLError;
  return isAboutRequest ? new RedoubtError('VALIDATION_ERROR', error.message) : undefined;
}

/** The one mapping from a failure to what a caller sees. What is unexpected goes to the log alone. */
export function formatError(error: unknown, log: Logger): GraphQLFormattedError {
  const place = error instanceof GraphQLError ? { locations: error.locations, path: error.path } : {};
  const known = classify(error);
  if (known) return { message: known.message, ...place, extensions: { ...known.details, code: known.code } };
  const errorId = newId();
  log.error({ err: rootCause(error), errorId, path: place.path }, 'A request failed.');
  return {
    message: `Something went wrong. The server's log has the cause, under ${errorId}.`,
    ...place,
    extensions: { code: 'INTERNAL_SERVER_ERROR', errorId },
  };
}
