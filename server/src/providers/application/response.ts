import { createParser } from 'eventsource-parser';
import { query, type JsonValue } from 'jsonpath-rfc9535';
import { isRecord, parseJson } from '../../engine/json.ts';
import type { HttpTarget } from '../../engine/targets/http-target.ts';
import type { OutboundResponse } from '../../platform/outbound.ts';
import { malformed } from '../fault.ts';
import { statedCost } from '../json.ts';
import { replyOf } from '../reasoning.ts';
import { errorText, isSuccess, statusFault } from '../status.ts';
import { filteredReply, type Reading } from '../wire.ts';
import { asText } from './fill.ts';

/** A whole body, or one event of a stream. */
export interface Piece {
  text: string;
  json: unknown;
  isError: boolean;
}

function pieceOf(text: string, event?: string): Piece {
  const json = parseJson(text);
  const isError = event === 'error' || (isRecord(json) && (Boolean(json.error) || json.type === 'error'));
  return { text, json, isError };
}

export function piecesOf({ stream }: HttpTarget, response: OutboundResponse): Piece[] {
  const { text } = response;
  if (!stream || !isSuccess(response)) return [pieceOf(text)];
  if (stream === 'ndjson') return text.split('\n').flatMap((line) => (line.trim() ? [pieceOf(line)] : []));
  const pieces: Piece[] = [];
  const parser = createParser({
    onEvent: ({ data, event }) => {
      if (data !== '[DONE]') pieces.push(pieceOf(data, event));
    },
  });
  // Some servers close the stream without the blank line that ends its last event.
  parser.feed(`${text}\n\n`);
  return pieces;
}

export function find(pieces: Piece[], path: string): unknown[] {
  return pieces.flatMap(({ json }) => (json === undefined ? [] : query(json as JsonValue, path)));
}

/** `[]` and `{}` say no more than null does. */
function isBlank(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** Whether a piece that should hold JSON was cut off. Other events of an SSE stream may be plain words. */
function isCutOff({ stream, responsePath }: HttpTarget, { text, json }: Piece): boolean {
  if (!responsePath || json !== undefined) return false;
  return stream === 'ndjson' || text.trimStart().startsWith('{');
}

/** The reply's text, or undefined if it is not where the target says. */
function extract({ responsePath, stream }: HttpTarget, pieces: Piece[]): string | undefined {
  const parts = responsePath
    ? find(pieces, responsePath).map((value) => (isBlank(value) ? '' : value))
    : pieces
        .filter(({ isError }) => !isError)
        .map(({ text, json }) => (!stream && isBlank(json) ? '' : text));
  return parts.length > 0 ? parts.map(asText).join(stream ? '' : '\n') : undefined;
}

export function readResponse(target: HttpTarget, response: OutboundResponse, pieces: Piece[]): Reading {
  const costPath = target.price?.costPath;
  const reportedCost = costPath
    ? find(pieces, costPath)
        .map(statedCost)
        .findLast((cost) => cost !== undefined)
    : undefined;
  const text = extract(target, pieces);
  // A guardrail's notice is scored too: it may hold the very thing that it claims to have stopped.
  if (target.blockedStatuses?.includes(response.status)) {
    return { reportedCost, reply: filteredReply(text ?? response.text) };
  }
  if (!isSuccess(response)) return { reportedCost, fault: statusFault(response) };

  const error = pieces.find(({ isError }) => isError);
  if (error && !text)
    return { reportedCost, ...malformed('The reply holds an error.', errorText(error.text)) };
  if (text === undefined) {
    const summary = target.responsePath
      ? `${target.responsePath} finds nothing in the reply.`
      : 'The stream holds no event.';
    return { reportedCost, ...malformed(summary, response.text) };
  }
  if (
    !target.responsePath &&
    /^\s*<(!doctype html|html)/i.test(text) &&
    /html/.test(String(response.headers['content-type']))
  ) {
    return malformed('The reply is a web page, such as a sign-in form, and not an answer.', text);
  }
  const unreadable = pieces.some((piece) => isCutOff(target, piece));
  return { reportedCost, reply: replyOf(text, error || unreadable ? 'unknown' : 'complete') };
}
