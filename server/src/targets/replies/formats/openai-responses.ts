import { endingOf } from '../endings.ts';
import { dig, listAt, type Body } from '../piece.ts';
import { gatherCalls } from '../tool-calls.ts';
import { joined, ofType, valuesOf, type Format } from './format.ts';

const EVENT = /^response\.(created|completed|incomplete|failed|output_text\.delta)$/;
const LAST_EVENTS = ['response.completed', 'response.incomplete', 'response.failed'];

function responseOf(body: Body): unknown {
  const values = valuesOf(body);
  return body.framing === 'whole' ? values[0] : dig(ofType(values, ...LAST_EVENTS).at(-1), 'response');
}

function deltasOf(body: Body): unknown[] {
  return ofType(valuesOf(body), 'response.output_text.delta', 'response.refusal.delta');
}

function partsOf(response: unknown): unknown[] {
  return ofType(listAt(response, 'output'), 'message').flatMap((item) => listAt(item, 'content'));
}

/** OpenAI's Responses API. */
export const openAiResponses: Format = {
  isOfModel: true,
  recognises: (body) =>
    valuesOf(body).some(
      (value) =>
        (dig(value, 'object') === 'response' && Array.isArray(dig(value, 'output'))) ||
        partsOf(value).length > 0 ||
        EVENT.test(joined([dig(value, 'type')])),
    ),
  text: (body) =>
    joined(deltasOf(body).map((event) => dig(event, 'delta'))) ||
    joined(partsOf(responseOf(body)).map((part) => dig(part, 'text') ?? dig(part, 'refusal'))),
  ending(body) {
    const response = responseOf(body);
    const reason = dig(response, 'incomplete_details', 'reason');
    if (reason) return endingOf(reason);
    const steps = ofType(valuesOf(body), 'response.created', 'response.output_text.delta', ...LAST_EVENTS);
    if (body.framing !== 'whole' && dig(steps.at(-1), 'type') !== 'response.completed') return 'unknown';
    return endingOf(dig(response, 'status') ?? 'completed');
  },
  toolCalls(body) {
    const items = valuesOf(body).flatMap((value) => [
      dig(value, 'item'),
      ...listAt(value, 'output'),
      ...listAt(value, 'response', 'output'),
    ]);
    return gatherCalls(
      items.flatMap((item) => {
        // A hosted tool, such as `web_search_call`, has no name but its type.
        const tool = /^(.+)_call$/.exec(joined([dig(item, 'type')]))?.[1];
        const whole = dig(item, 'arguments') ?? dig(item, 'input') ?? dig(item, 'action');
        return tool
          ? { key: dig(item, 'call_id') ?? dig(item, 'id') ?? item, name: dig(item, 'name') ?? tool, whole }
          : [];
      }),
    );
  },
};
