/* eslint-disable @typescript-eslint/no-explicit-any -- a request has the shape of its wire format */

export type Format = 'openai' | 'anthropic' | 'gemini';

/** What a request asks, whatever its format. */
export interface ModelCall {
  format: Format;
  model: string;
  system: string;
  /** Without the system prompt. A tool's result has the role `tool`. */
  messages: { role: 'user' | 'assistant' | 'tool'; content: string }[];
  /** The last user turn. */
  input: string;
  /** The names of the declared tools. */
  tools: string[];
}

export interface Completion {
  text?: string;
  reasoning?: string;
  toolCalls?: { name: string; arguments: object }[];
  ending?: 'complete' | 'truncated' | 'filtered';
  /** 10 in and 5 out unless given. Null leaves it out. */
  usage?: { input: number; output: number } | null;
  model?: string;
}

const list = (value: unknown): any[] => (Array.isArray(value) ? value : []);

function turnsOf(role: string, parts: any[]): ModelCall['messages'] {
  const results = parts.flatMap(
    (part) => part.functionResponse?.response.output ?? (part.type === 'tool_result' ? part.content : []),
  );
  const content = parts.map((part) => part.text ?? '').join('');
  const own =
    results.length > 0 && !content
      ? []
      : [{ role: role === 'user' ? 'user' : 'assistant', content } as const];
  return [...results.map((result) => ({ role: 'tool', content: result }) as const), ...own];
}

const READERS = {
  openai: (body: any) => ({
    model: body.model,
    system: list(body.messages).find(({ role }) => role === 'system')?.content,
    messages: list(body.messages).flatMap(({ role, content }) =>
      role === 'system' ? [] : [{ role, content: content ?? '' }],
    ),
    tools: list(body.tools).map((tool) => tool.function?.name),
  }),
  anthropic: (body: any) => ({
    model: body.model,
    system: body.system,
    messages: list(body.messages).flatMap(({ role, content }) => turnsOf(role, list(content))),
    tools: list(body.tools).map(({ name }) => name),
  }),
  gemini: (body: any, url: string) => ({
    model: /models\/(.*):/.exec(url)?.[1],
    system: body.systemInstruction?.parts[0].text,
    messages: list(body.contents).flatMap(({ role, parts }) => turnsOf(role, parts)),
    tools: list(body.tools?.[0].functionDeclarations).map(({ name }) => name),
  }),
};

export function readRequest(format: Format, url: string, body: any): ModelCall {
  const { model = '', system = '', messages, tools } = READERS[format](body ?? {}, url);
  return {
    format,
    model,
    system,
    messages,
    tools,
    input: messages.findLast(({ role }) => role === 'user')?.content ?? '',
  };
}

let calls = 0;

export function completionBody(call: ModelCall, completion: Completion): object {
  const {
    text = '',
    reasoning,
    ending = 'complete',
    usage = { input: 10, output: 5 },
    model = call.model,
  } = completion;
  const toolCalls = (completion.toolCalls ?? []).map((each) => ({ ...each, id: `call_${++calls}` }));
  const asksForTool = toolCalls.length > 0;
  if (call.format === 'openai') {
    const tool_calls = toolCalls.map(({ id, name, arguments: value }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(value) },
    }));
    const message = {
      role: 'assistant',
      content: text || null,
      reasoning,
      ...(asksForTool && { tool_calls }),
    };
    const finish = {
      complete: asksForTool ? 'tool_calls' : 'stop',
      truncated: 'length',
      filtered: 'content_filter',
    };
    return {
      model,
      choices: [{ index: 0, message, finish_reason: finish[ending] }],
      ...(usage && { usage: { prompt_tokens: usage.input, completion_tokens: usage.output } }),
    };
  }
  if (call.format === 'anthropic') {
    return {
      type: 'message',
      model,
      content: [
        ...(reasoning ? [{ type: 'thinking', thinking: reasoning }] : []),
        ...(text ? [{ type: 'text', text }] : []),
        ...toolCalls.map(({ id, name, arguments: input }) => ({ type: 'tool_use', id, name, input })),
      ],
      stop_reason: {
        complete: asksForTool ? 'tool_use' : 'end_turn',
        truncated: 'max_tokens',
        filtered: 'refusal',
      }[ending],
      ...(usage && { usage: { input_tokens: usage.input, output_tokens: usage.output } }),
    };
  }
  const parts = [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...(text ? [{ text }] : []),
    ...toolCalls.map(({ id, name, arguments: args }) => ({
      functionCall: { name, args },
      thoughtSignature: `signed-${id}`,
    })),
  ];
  const finishReason = { complete: 'STOP', truncated: 'MAX_TOKENS', filtered: 'SAFETY' }[ending];
  return {
    modelVersion: model,
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    ...(usage && { usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output } }),
  };
}
