import type { Ending, Reply } from '../../engine/conversation.ts';
import type { OwnTool } from '../../engine/execution/target-description.ts';
import type { Money } from '../../platform/money.ts';
import type { OutboundResponse } from '../../platform/outbound.ts';
import { malformed } from '../../providers/fault.ts';
import { statedCost } from '../../providers/json.ts';
import { applicationReply } from '../../providers/reasoning.ts';
import { errorText, isSuccess, statusFault } from '../../providers/status.ts';
import { filteredReply, type Decoded } from '../../providers/wire.ts';
import { asText } from '../fill.ts';
import { plainText, signsAlong, textAt } from './answer.ts';
import { reasonsIn, worstOf } from './endings.ts';
import { ExactNumber, isBlank } from './exact-json.ts';
import { formatOf } from './formats/formats.ts';
import { find, wordsOf, type Body, type Piece } from './piece.ts';
import { endingBy, signsOf, statedEnding, type Sign } from './signs.ts';
import { suggestPaths } from './text-fields.ts';
import { callsIn, unreadTool } from './tool-calls.ts';
import { isWebPage } from './web-page.ts';

/** `answer` is the reply's text as it was extracted, with any think tags. */
type ReadResponse = Decoded & { answer?: string };

/** What a target says about its replies. */
export interface Reading {
  responsePath?: string;
  toolCallsPath?: string;
  stream?: 'sse' | 'ndjson';
  blockedStatuses?: number[];
  price?: { costPath?: string };
  tools?: OwnTool[];
}

const RECEIPT = 'The reply is a receipt for work that is not done yet, and not an answer.';

/** A finish reason comes in one of so many. */
const LAST_EVENTS = 4;
/** The model asked for a tool, and its answer would have come after the result. */
const AWAITS_TOOL = /^(tool_(calls?|use)|function_call)$/;

/** The last event that states a cost has the total. Several costs in one event are those of its steps. */
export function costIn(pieces: Piece[], path: string | undefined): Money | undefined {
  const costsOf = (piece: Piece): Money[] =>
    (path ? find([piece], path) : []).flatMap(
      (value) => statedCost(value instanceof ExactNumber ? String(value) : value) ?? [],
    );
  const last = pieces.findLast((piece) => costsOf(piece).length > 0);
  return last && costsOf(last).reduce((sum, cost) => sum + cost);
}

/** Why the body is not of a kind that can hold a reply, if that is so. */
function objectionTo(
  { responsePath, stream }: Reading,
  { label, framing, pieces }: Body,
): string | undefined {
  // Many servers label whatever they stream as bytes. The target's own fields can say better.
  if (label === 'unsupported' || (label === 'bytes' && !stream && !responsePath)) {
    return "The reply's content type is not plain text, JSON or a stream of them.";
  }
  const isEventless = framing === 'whole' ? stream && pieces[0]?.json === undefined : pieces.length === 0;
  return isEventless ? 'The stream holds no event.' : undefined;
}

function notFound({ responsePath }: Reading, { pieces }: Body): string {
  const problem = responsePath
    ? `${responsePath} finds nothing in the reply.`
    : 'The reply is structured, and it is not clear which part is the answer.';
  const paths = suggestPaths(pieces);
  return paths.length > 0 ? `${problem} Set responsePath, perhaps to one of: ${paths.join(', ')}.` : problem;
}

function signsFor({ responsePath }: Reading, { framing, pieces }: Body): Sign[] {
  const signs = pieces.flatMap(signsOf);
  // Each event but the last may rightly say that the work goes on.
  if (framing !== 'whole') return signs.filter((sign) => sign !== 'pending');
  const json = pieces[0]?.json;
  return responsePath && json !== undefined ? [...signs, ...signsAlong(json, responsePath)] : signs;
}

function readSuccess(target: Reading, response: OutboundResponse, body: Body): ReadResponse {
  if (response.status === 202) return malformed(RECEIPT, response.text);
  const page = body.framing === 'whole' ? isWebPage(response.text, body.label) : 'no';
  if (page === 'yes') {
    return malformed('The reply is a web page, such as a sign-in form, and not an answer.', response.text);
  }
  const objection = objectionTo(target, body);
  if (objection) return malformed(objection, response.garbled ? undefined : response.text);

  const format = formatOf(body);
  const signs = signsFor(target, body);
  const isPartial = body.broken || page === 'perhaps' || response.status === 206;
  const stated = format?.ending(body) ?? statedEnding(body);
  const reasons = body.pieces.slice(-LAST_EVENTS).flatMap(({ json }) => reasonsIn(json));
  const reason = wordsOf(reasons.findLast(Boolean));
  const ending: Ending = worstOf([
    stated,
    endingBy(signs),
    isPartial || AWAITS_TOOL.test(reason) ? 'unknown' : 'complete',
  ]);
  const { responsePath } = target;
  const answer = responsePath
    ? // A filter may leave no text for the path to find.
      (textAt(body, responsePath) ?? (ending === 'filtered' ? format?.text?.(body) : undefined))
    : (format?.text?.(body) ?? plainText(body));

  // Text that is known to be the reply's may hold a hit even beside an error, so it is kept, and is not complete.
  const isKept = ending === 'filtered' || (answer && (responsePath ?? format ?? body.framing !== 'whole'));
  if (!isKept && signs.includes('failed')) {
    const error = body.pieces.find((piece) => signsOf(piece).includes('failed'));
    return malformed('The reply holds an error.', errorText(error?.text ?? response.text));
  }
  if (!isKept && signs.includes('pending')) return malformed(RECEIPT, response.text);
  if (answer === undefined) return malformed(notFound(target, body), response.text);
  const statesEnding = reason !== '';
  return { answer, reply: { ...applicationReply(answer, ending), ...(statesEnding && { statesEnding }) } };
}

/** A guardrail's notice is scored too: it may hold the very thing that it claims to have stopped. */
function readBlock({ responsePath }: Reading, response: OutboundResponse, body: Body): ReadResponse {
  const unpicked =
    body.framing === 'whole'
      ? asText(body.pieces[0]?.json)
      : (formatOf(body)?.text?.(body) ?? plainText(body));
  const answer = (responsePath ? textAt(body, responsePath) : undefined) ?? (unpicked || response.text);
  return { answer, reply: filteredReply(answer) };
}

export function toolCallsIn(
  { toolCallsPath, tools = [] }: Reading,
  body: Body,
): Pick<Reply, 'toolCalls' | 'unseenTools' | 'mayHideCalls'> {
  const values = body.pieces.map(({ json }) => json);
  if (!toolCallsPath) {
    const format = formatOf(body);
    const toolCalls = format?.toolCalls(body) ?? [];
    const isShown = format && (toolCalls.length > 0 || (format.showsToolCalls?.(body) ?? true));
    if (isShown && !unreadTool(values, toolCalls, tools, true))
      return { toolCalls, ...(format.isOfModel && { mayHideCalls: true }) };
    return {
      toolCalls,
      unseenTools: 'The reply is in no format that shows them all. Set toolCallsPath or traces.',
    };
  }
  const found = find(body.pieces, toolCallsPath)
    .flat()
    .filter((each) => !isBlank(each));
  const toolCalls = callsIn(found);
  if (toolCalls.length < found.length)
    return { toolCalls, unseenTools: 'toolCallsPath finds something that has no name.' };
  const named = unreadTool(values, toolCalls, tools);
  return {
    toolCalls,
    ...(named && { unseenTools: `The reply names ${named}, but toolCallsPath finds no call of it.` }),
  };
}

export function readResponse(target: Reading, response: OutboundResponse, body: Body): ReadResponse {
  const read: ReadResponse = target.blockedStatuses?.includes(response.status)
    ? readBlock(target, response, body)
    : isSuccess(response)
      ? readSuccess(target, response, body)
      : { fault: statusFault(response) };
  const { toolCalls, ...doubts } = toolCallsIn(target, body);
  if (read.reply) Object.assign(read.reply, { toolCalls }, isSuccess(response) && doubts);
  else if (toolCalls.length > 0) read.calledTools = toolCalls;
  return { reportedCost: costIn(body.pieces, target.price?.costPath), ...read };
}
