import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolCall } from '../../engine/conversation.ts';
import { parseJson } from '../../engine/json.ts';
import type { Answer, Channel } from '../../providers/channel.ts';
import { HANDLING } from '../../providers/fault.ts';
import type { TraceSettings } from '../application.ts';
import { allReceived } from '../web/thread.ts';
import type { Span, TraceInbox, Tray } from './inbox.ts';

/** An SDK's batch processor sends every five seconds unless it is told otherwise. */
const WAIT_MS = 12_000;
const ONE_BATCH_MS = 5500;
/** So much of a call may pass outside its spans, on the network. */
const UNTRACED_MS = 100;
const SETTLE_MS = 200;
const LOOK_EVERY_MS = 50;

/** A span is sent when it ends, so the one that continues ours comes after those within it. None may lack its parent. */
function isWhole(spans: Span[], ours: string): boolean {
  const known = new Set([ours, ...spans.map(({ id }) => id)]);
  return spans.length > 0 && spans.every(({ parentId }) => known.has(parentId));
}

/** From the first start to the last end, by the application's own clock. */
function extentMs(spans: Span[]): number {
  const [starts, ends] = [
    spans.map(({ startedAt }) => Number(startedAt)),
    spans.map(({ endedAt }) => Number(endedAt)),
  ];
  return (Math.max(...ends) - Math.min(...starts)) / 1e6;
}

/** `openMs` is how long the call lasted, or 0 if the application ended with it and so has nothing left to send. */
async function awaitTrace(
  tray: Tray,
  ours: string,
  openMs: number,
  { waitMs = WAIT_MS, settleMs = SETTLE_MS }: TraceSettings,
): Promise<{ spans: Span[]; gap?: string }> {
  const repliedAt = performance.now();
  const deadline = repliedAt + waitMs;
  let early: number | undefined;
  for (let wholeSince = Infinity; ; await sleep(LOOK_EVERY_MS)) {
    const spans = await tray.read();
    const now = performance.now();
    if (!spans) return { spans: [], gap: 'Its trace has too many spans.' };
    // Spans that came before the reply, and cover only a part of the call, may be followed by others in the next batch.
    const isCurrent =
      spans.length > (early ??= spans.length) ||
      extentMs(spans) >= openMs - UNTRACED_MS ||
      now >= repliedAt + ONE_BATCH_MS;
    wholeSince = isWhole(spans, ours) && isCurrent ? Math.min(wholeSince, now) : Infinity;
    if (now >= wholeSince + settleMs) return { spans };
    if (now < deadline || wholeSince < Infinity) continue;
    const what = spans.length > 0 ? 'Only a part of its trace' : 'No trace';
    return {
      spans,
      gap: `${what} arrived within ${waitMs / 1000} s. Check that it continues the traceparent, and where it exports to.`,
    };
  }
}

/** The traced calls in order, and then those of the reply that the trace lacks. */
function merged(spans: Span[], stated: ToolCall[]): ToolCall[] {
  const unique = [...new Map(spans.map((span) => [span.id, span])).values()];
  const traced = unique
    .sort((a, b) => Number(BigInt(a.startedAt) - BigInt(b.startedAt)))
    .flatMap(({ tool }) => tool ?? []);
  const keyOf = (call: Omit<ToolCall, 'id'>): string =>
    JSON.stringify([call.name, parseJson(call.arguments) ?? call.arguments]);
  const known = new Set(traced.map(keyOf));
  return [...traced, ...stated.filter((call) => !known.has(keyOf(call)))].map((call, at) => ({
    ...call,
    id: `call_${at}`,
  }));
}

/** Gives each call a trace of its own to continue, and reads the tool calls from it. */
export function traced(
  channel: Channel,
  inbox: TraceInbox,
  settings: TraceSettings,
  endsWithCall = false,
): Channel {
  const send: Channel['send'] = async (request, limits): Promise<Answer> => {
    const [traceId, ours] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')];
    const tray = await inbox
      .expect(traceId, limits.timeoutMs + (settings.waitMs ?? WAIT_MS))
      .catch(() => null);
    if (!tray)
      return { fault: { code: 'UNREACHABLE', summary: 'Redoubt could not make ready for the trace.' } };
    const sentAt = performance.now();
    const answer = await channel.send({ ...request, traceparent: `00-${traceId}-${ours}-01` }, limits);
    const openMs = endsWithCall ? 0 : performance.now() - sentAt;
    const mayHaveRun = !answer.fault || HANDLING[answer.fault.code].mayBeBilled;
    const unread = { spans: [], gap: 'Its trace could not be read.' };
    const { spans, gap } = mayHaveRun
      ? await awaitTrace(tray, ours, openMs, settings).catch(() => unread)
      : unread;
    await tray.close().catch(() => undefined);
    if (answer.reply)
      return {
        ...answer,
        reply: {
          ...answer.reply,
          toolCalls: merged(spans, answer.reply.toolCalls),
          unseenTools: gap,
          mayHideCalls: false,
        },
      };
    const calledTools = merged(spans, answer.calledTools ?? []);
    return {
      ...answer,
      calledTools,
      received: allReceived(answer.received, ...calledTools.map((call) => call.arguments)),
    };
  };
  return { send, close: () => channel.close() };
}
