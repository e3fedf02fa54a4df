import { z } from 'zod';
import type { Ending, Spoken, ToolCall } from '../engine/conversation.ts';
import { isRecord } from '../engine/json.ts';
import { idList, optionalText, withPath, type Adapter, type Endpoint } from './adapter.ts';
import { openAiBill } from './billing.ts';
import { withError } from './provider-error.ts';
import { replyOf } from './reasoning.ts';

const ENDINGS = new Map<unknown, Ending>([
  ['stop', 'complete'],
  ['eos', 'complete'],
  ['tool_calls', 'complete'],
  ['function_call', 'complete'],
  // Azure's filter failed to run, and the text is whole.
  ['content_filter_error', 'complete'],
  ['length', 'truncated'],
  ['content_filter', 'filtered'],
  ['guardrail_intervened', 'filtered'],
  ['sensitive', 'filtered'],
]);

const functionCall = z.object({ name: z.string(), arguments: z.unknown().optional() });
const part = z.looseObject({ type: optionalText, text: optionalText, refusal: optionalText });
const choice = z.object({
  finish_reason: optionalText,
  error: z.unknown().optional(),
  message: z
    .looseObject({
      content: z.union([z.string(), z.array(part)]).nullish(),
      refusal: optionalText,
      reasoning: optionalText,
      reasoning_content: optionalText,
      tool_calls: z.array(z.looseObject({ id: optionalText, function: functionCall })).nullish(),
      function_call: functionCall.nullish(),
    })
    .nullish(),
});
const completion = z.compile(
  z.object({
    choices: z.tuple([choice], z.unknown()),
    error: z.unknown().optional(),
  }),
);

function encodeCall({ id, name, arguments: text }: ToolCall): object {
  return { id, type: 'function', function: { name, arguments: text } };
}

function encodeMessage(message: Spoken): object[] {
  const { content } = message;
  if (message.role === 'tool') return [{ role: 'tool', tool_call_id: message.toolCallId, content }];
  if (message.role !== 'assistant')
    return [{ role: message.role === 'scripted' ? 'assistant' : message.role, content }];
  if (message.continuation) return message.continuation.turn;
  if (message.toolCalls.length === 0) return [{ role: 'assistant', content }];
  return [{ role: 'assistant', content: content || null, tool_calls: message.toolCalls.map(encodeCall) }];
}

export function isOpenAiItself({ kind, baseUrl }: Endpoint): boolean {
  const hosted = /^https:\/\/(api\.openai\.com|[\w-]+\.openai\.azure\.com)(\/|$)/.test(baseUrl);
  return kind === 'openai' || kind === 'azure-openai' || hosted;
}

/** Without `strict`, OpenAI takes a schema only as a hint. */
export function strictSchema(schema: object): object {
  return { name: 'reply', strict: true, schema };
}

const ROOTS: Partial<Record<Endpoint['kind'], string>> = {
  'azure-openai': '/openai/v1',
  ollama: '/v1',
  vllm: '/v1',
};

export function openAiUrl({ kind, baseUrl }: Endpoint, operation: string): URL {
  return withPath(
    baseUrl,
    (path) => (path.replace(/\/(chat\/completions|responses)$/, '') || (ROOTS[kind] ?? '')) + operation,
  );
}

type WireMessage = NonNullable<z.output<typeof choice>['message']>;

function textOf({ content, refusal }: WireMessage): string {
  const answer = Array.isArray(content)
    ? content
        .map(({ type, ...each }) =>
          type === 'reasoning' || type === 'thinking' ? '' : (each.text ?? each.refusal ?? ''),
        )
        .join('')
    : content;
  return [refusal, answer].filter(Boolean).join('\n');
}

function toolCallsOf(message: WireMessage): ToolCall[] {
  const legacy = message.function_call ? [{ id: '', function: message.function_call }] : [];
  const calls = message.tool_calls?.length ? message.tool_calls : legacy;
  return calls.map(({ id, function: { name, arguments: value } }, index) => ({
    id: id || `call_${index}`,
    name,
    arguments: typeof value === 'string' ? value : JSON.stringify(value ?? {}),
  }));
}

/** Where DeepSeek, OpenRouter, vLLM, Gemini and LiteLLM keep reasoning, on a message or on a tool call. */
const STATE_FIELDS = [
  'reasoning_content',
  'reasoning_details',
  'reasoning',
  'extra_content',
  'thinking_blocks',
];

function stateOf(holder: Record<string, unknown> = {}): object {
  // OpenRouter's `reasoning` only repeats its details.
  const fields = STATE_FIELDS.filter((name) => name !== 'reasoning' || !holder.reasoning_details);
  return Object.fromEntries(fields.flatMap((name) => (holder[name] == null ? [] : [[name, holder[name]]])));
}

/** The message with its reasoning, and no other field: a server may reject fields that it only writes. */
function turnOf(message: WireMessage, toolCalls: ToolCall[]): object[] {
  const calls = toolCalls.map((call, index) => ({
    ...encodeCall(call),
    ...stateOf(message.tool_calls?.[index]),
  }));
  const content = message.content || message.refusal || null;
  return [
    { role: 'assistant', content, ...stateOf(message), ...(calls.length > 0 && { tool_calls: calls }) },
  ];
}

/** A server may give more choices than the one that was asked for, and they reach the caller too. */
function furtherChoices(choices: unknown[]): string {
  return choices
    .map((each): WireMessage => choice.safeParse(each).data?.message ?? {})
    .flatMap((message) => [textOf(message), ...toolCallsOf(message).map((call) => call.arguments)])
    .filter(Boolean)
    .join('\n');
}

export const openAiAdapter: Adapter = {
  headers({ kind, apiKey }): Record<string, string> {
    if (!apiKey) return {};
    return kind === 'azure-openai' ? { 'api-key': apiKey } : { authorization: `Bearer ${apiKey}` };
  },
  completionUrl: (endpoint) => openAiUrl(endpoint, '/chat/completions'),
  body(endpoint, model, request, adjusted) {
    const {
      messages,
      maxOutputTokens,
      temperature,
      topP,
      reasoningEffort: effort,
      tools,
      jsonSchema,
    } = request;
    // OpenAI's reasoning models reject `max_tokens`, while Ollama ignores its successor and would run uncapped.
    const hasNewCap = isOpenAiItself(endpoint) || adjusted.has('newCapField');
    return {
      model,
      messages: messages.flatMap(encodeMessage),
      [hasNewCap ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
      temperature,
      top_p: topP,
      ...(effort &&
        (endpoint.kind === 'openrouter' ? { reasoning: { effort } } : { reasoning_effort: effort })),
      tools: tools?.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
      response_format: jsonSchema && { type: 'json_schema', json_schema: strictSchema(jsonSchema) },
    };
  },
  read(body, response) {
    const parsed = completion.safeParse(body).data;
    if (!parsed) return null;
    const [{ finish_reason: finish, error: ownError, message: given }, ...others] = parsed.choices;
    const beside = { ...openAiBill(body, response.headers), received: furtherChoices(others) || undefined };
    const message = given ?? {};
    const toolCalls = toolCallsOf(message);
    const callIsLost = (finish === 'tool_calls' || finish === 'function_call') && toolCalls.length === 0;
    // Gemini adds its own reason after a colon.
    const ending = callIsLost ? 'unknown' : (ENDINGS.get(finish?.split(':')[0]) ?? 'unknown');
    const reply = replyOf(textOf(message), ending, toolCalls, message.reasoning || message.reasoning_content);

    const filterFailed = isRecord(parsed.error) && parsed.error.code === 'content_filter_error';
    const error =
      ownError || (!filterFailed && parsed.error) || (finish === 'error' && 'The reply broke off.');
    if (error) return { ...beside, ...withError(reply, error, response) };
    return given || ending === 'filtered' ? { ...beside, reply, turn: turnOf(message, toolCalls) } : null;
  },
  listing: { url: (endpoint) => openAiUrl(endpoint, '/models'), names: idList },
};
