import type { Ending } from '../../../engine/conversation.ts';
import { isRecord } from '../../../engine/json.ts';
import { endingAfter, worstOf } from '../endings.ts';
import { dig, listAt, type Body } from '../piece.ts';
import { callsIn, gatherCalls } from '../tool-calls.ts';
import { allOf, alternativesIn, joined, ofType, valuesOf, type Format } from './format.ts';

function choicesOf(body: Body): unknown[][] {
  return alternativesIn(valuesOf(body), 'choices');
}

function textOf(choice: unknown): string {
  const message = dig(choice, 'delta') ?? dig(choice, 'message');
  const parts = ofType(listAt(message, 'content'), 'text', 'refusal');
  return joined([
    dig(message, 'refusal'),
    dig(message, 'content') ?? dig(choice, 'text'),
    ...parts.map((part) => dig(part, 'text') ?? dig(part, 'refusal')),
  ]);
}

/** `events` are one choice, as each event has it. */
function endingOf(events: unknown[], { framing, closed }: Body): Ending {
  const reasons = events.map((event) => (dig(event, 'error') ? 'error' : dig(event, 'finish_reason')));
  // An application that only borrows the shape gives no reason at all.
  if (framing === 'whole') return endingAfter(reasons, !reasons.includes(null));
  // A relay often drops `[DONE]`. A reason after the last text says as much.
  const finishedAt = reasons.findLastIndex(Boolean);
  return endingAfter(reasons, closed || finishedAt >= Math.max(0, events.findLastIndex(textOf)));
}

/** OpenAI's chat completions, and the older text completions. */
export const openAiChat: Format = {
  isOfModel: true,
  recognises: (body) =>
    choicesOf(body)
      .flat()
      .some(
        (choice) =>
          isRecord(dig(choice, 'message') ?? dig(choice, 'delta')) ||
          dig(choice, 'finish_reason') !== undefined,
      ),
  text: (body) => allOf(choicesOf(body).map((events) => events.map(textOf).join(''))),
  ending: (body) => worstOf(choicesOf(body).map((events) => endingOf(events, body))),
  toolCalls(body) {
    const choices = choicesOf(body).flat();
    const callsOf = (message: unknown): unknown[] =>
      [...listAt(message, 'tool_calls'), dig(message, 'function_call') ?? []].flat();
    if (body.framing === 'whole') return callsIn(choices.map((choice) => callsOf(dig(choice, 'message'))));
    // Only a call's first chunk has its id, and each round of an agent counts its calls from zero again.
    const ids = new Map<string, unknown>();
    return gatherCalls(
      choices.flatMap((choice) =>
        callsOf(dig(choice, 'delta') ?? dig(choice, 'message')).map((chunk) => {
          const place = `${String(dig(choice, 'index'))} ${String(dig(chunk, 'index'))}`;
          const call = dig(chunk, 'function') ?? chunk;
          const [id, name, given] = [dig(chunk, 'id'), dig(call, 'name'), dig(call, 'arguments') ?? ''];
          if (name) ids.set(place, JSON.stringify([place, id ?? ids.size, name]));
          return {
            key: ids.get(place),
            name,
            ...(typeof given === 'string' ? { more: given } : { whole: given }),
          };
        }),
      ),
    );
  },
};
