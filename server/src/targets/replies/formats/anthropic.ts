import { endingAfter } from '../endings.ts';
import { dig, listAt } from '../piece.ts';
import { gatherCalls, mentionOf } from '../tool-calls.ts';
import { joined, ofType, valuesOf, type Format } from './format.ts';

const TOOL_USE = ['tool_use', 'server_tool_use', 'mcp_tool_use'];

function isMessage(value: unknown): boolean {
  return Array.isArray(dig(value, 'content')) && dig(value, 'stop_reason') !== undefined;
}

/** Anthropic's Messages API. */
export const anthropic: Format = {
  isOfModel: true,
  recognises: (body) =>
    valuesOf(body).some(isMessage) ||
    ofType(valuesOf(body), 'content_block_start', 'content_block_delta').length > 0 ||
    valuesOf(body).some(
      (value) => dig(value, 'type') === 'message_start' && isMessage(dig(value, 'message')),
    ),
  text(body) {
    const blocks = valuesOf(body).flatMap((value) => [
      ...listAt(value, 'content'),
      dig(value, 'content_block'),
      dig(value, 'delta'),
    ]);
    return joined(blocks.map((block) => dig(block, 'text')));
  },
  ending(body) {
    const values = valuesOf(body);
    const reasons = values.map((value) => dig(value, 'stop_reason') ?? dig(value, 'delta', 'stop_reason'));
    const last = ofType(values, 'message_start', 'content_block_delta', 'message_stop').at(-1);
    return endingAfter(reasons, last ? dig(last, 'type') === 'message_stop' : reasons.some(Boolean));
  },
  toolCalls(body) {
    // A relay sends each round of an agent as a message of its own, whose blocks count from zero again.
    let message = 0;
    return gatherCalls(
      valuesOf(body).flatMap((event) => {
        if (dig(event, 'type') === 'message_start') message++;
        const key = `${message} ${String(dig(event, 'index'))}`;
        return [
          ...ofType(listAt(event, 'content'), ...TOOL_USE).map(mentionOf),
          ...ofType([dig(event, 'content_block')], ...TOOL_USE).map((block) => ({
            ...mentionOf(block),
            key,
          })),
          ...ofType([dig(event, 'delta')], 'input_json_delta').map((delta) => ({
            key,
            more: dig(delta, 'partial_json'),
          })),
        ];
      }),
    );
  },
};
