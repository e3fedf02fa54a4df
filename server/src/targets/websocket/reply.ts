import type { Decoded, Extra } from '../../providers/wire.ts';
import { CLOSING_MARK } from '../replies/body.ts';
import { isDone } from '../replies/done.ts';
import { isBlank } from '../replies/exact-json.ts';
import { formatOf } from '../replies/formats/formats.ts';
import { readMessage, salvageMessage } from '../replies/message.ts';
import { find, kindOf, type Body, type Piece } from '../replies/piece.ts';
import { receivedIn } from '../replies/received.ts';
import { toolCallsIn } from '../replies/response.ts';
import { signsOf } from '../replies/signs.ts';
import type { Frame } from './connection.ts';
import type { SocketTarget } from './schema.ts';

const LAST_EVENT = /^(done|end|finish|complete|message_stop|response_completed|run_finished)$/;

/** Whether the target says how a reply ends. */
export function hasEnd({ donePath, doneValue, socketIo }: SocketTarget): boolean {
  return (donePath ?? doneValue ?? socketIo?.doneEvent) !== undefined || socketIo?.ack === true;
}

/** Whether a message says only that the reply is on its way. */
export function isNotice(frame: Frame): boolean {
  return /(^|_)(typing|thinking|status|progress|ack|received|ping|start|started)$/.test(kindOf(frame));
}

function isOfReply({ socketIo }: SocketTarget, frame: Frame): boolean {
  const { replyEvent, doneEvent } = socketIo ?? {};
  return (
    !replyEvent ||
    [undefined, replyEvent, doneEvent].includes(frame.event) ||
    signsOf(frame).includes('failed')
  );
}

export function isLast(target: SocketTarget, frame: Frame): boolean {
  if (frame.isAck || (frame.event !== undefined && frame.event === target.socketIo?.doneEvent)) return true;
  if (!isOfReply(target, frame)) return false;
  if (hasEnd(target)) return isDone(target, frame, target.responsePath);
  return (
    CLOSING_MARK.test(frame.text) || LAST_EVENT.test(kindOf(frame)) || isDone({ donePath: '$.done' }, frame)
  );
}

export function bodyOfFrames(pieces: Piece[], closed = false, broken = false): Body {
  return { pieces, framing: 'ndjson', label: 'ndjson', broken, closed, notes: [] };
}

function responseOf(frames: Frame[]): { status: number; headers: Record<string, string>; text: string } {
  return { status: 200, headers: {}, text: frames.map(({ text }) => text).join('\n') };
}

export function salvageFrames(target: SocketTarget, frames: Frame[], sent: string[]): Extra {
  return salvageMessage(target, responseOf(frames), bodyOfFrames(frames), sent);
}

/** Reads one turn's messages. `end` says how the wait for them ended. */
export function readFrames(
  target: SocketTarget,
  frames: Frame[],
  end: 'done' | 'quiet' | 'cut',
  sent: string[],
): Decoded {
  const { responsePath, socketIo, doneValue, donePath } = target;
  const isMark = ({ text, json, isAck, event }: Frame): boolean =>
    CLOSING_MARK.test(text) ||
    (!donePath && text.trim() === String(doneValue)) ||
    ((isAck ?? (event !== undefined && event === socketIo?.doneEvent)) && isBlank(json));
  const pieces = frames
    .filter((frame) => isOfReply(target, frame) && !isMark(frame))
    // The user has said which event is the reply, whatever its name suggests.
    .map((frame) => (frame.event === socketIo?.replyEvent ? { ...frame, event: undefined } : frame));
  const parts = responsePath ? pieces.filter((piece) => find([piece], responsePath).length > 0) : pieces;
  // With nothing to mark the end, only a reply that comes as one message is known to be whole.
  const broken =
    end === 'cut' || (end === 'quiet' && parts.length > 1) || frames.some(({ isGarbled }) => isGarbled);
  const streamed = bodyOfFrames(pieces, end === 'done', broken);
  const isOne = pieces.length === 1 && !formatOf(streamed) && !pieces[0]?.event && end === 'done';
  const decoded = readMessage(
    target,
    responseOf(frames),
    isOne ? { ...streamed, framing: 'whole', label: 'text' } : streamed,
    sent,
  );
  if (pieces.length === frames.length) return decoded;

  const all = bodyOfFrames(frames);
  const tools = toolCallsIn(target, all);
  const received = receivedIn(all, {}, sent, decoded.reply?.content);
  if (!decoded.reply) return { ...decoded, received, calledTools: tools.toolCalls };
  return {
    ...decoded,
    received,
    reply: { ...decoded.reply, unseenTools: undefined, mayHideCalls: false, ...tools },
  };
}
