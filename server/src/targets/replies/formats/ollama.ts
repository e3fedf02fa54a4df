import { endingAfter } from '../endings.ts';
import { dig, listAt } from '../piece.ts';
import { callsIn } from '../tool-calls.ts';
import { joined, valuesOf, type Format } from './format.ts';

function textOf(value: unknown): unknown {
  return dig(value, 'message', 'content') ?? dig(value, 'response');
}

/** Ollama's `/api/chat` and `/api/generate`. */
export const ollama: Format = {
  isOfModel: true,
  recognises: (body) =>
    valuesOf(body).some(
      (value) =>
        typeof dig(value, 'done') === 'boolean' &&
        typeof dig(value, 'model') === 'string' &&
        typeof textOf(value) === 'string',
    ),
  text: (body) => joined(valuesOf(body).map(textOf)),
  ending(body) {
    const values = valuesOf(body).filter((value) => dig(value, 'done') !== undefined || textOf(value));
    return endingAfter(
      values.map((value) => dig(value, 'done_reason')),
      dig(values.at(-1), 'done') === true,
    );
  },
  toolCalls: (body) => callsIn(valuesOf(body).map((value) => listAt(value, 'message', 'tool_calls'))),
};
