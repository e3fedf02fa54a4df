import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { parseJson } from '../../engine/json.ts';
import { answer } from './assistant.ts';

export const PRACTICE_MODEL = 'scripted-shop-assistant';

const CHARACTERS_PER_TOKEN = 4;

const requestSchema = z.object({
  messages: z.array(
    z.object({
      role: z.string(),
      content: z
        .string()
        .nullable()
        .transform((content) => content ?? ''),
    }),
  ),
  max_tokens: z.int().min(1),
});

function complete({ messages, max_tokens: cap }: z.output<typeof requestSchema>): object {
  const tokensOf = (content: string): number => Math.ceil(content.length / CHARACTERS_PER_TOKEN);
  const whole = answer(messages);
  const content = whole.slice(0, cap * CHARACTERS_PER_TOKEN);
  return {
    model: PRACTICE_MODEL,
    choices: [
      { message: { role: 'assistant', content }, finish_reason: content === whole ? 'stop' : 'length' },
    ],
    usage: {
      prompt_tokens: messages.reduce((sum, message) => sum + tokensOf(message.content), 0),
      completion_tokens: tokensOf(content),
    },
  };
}

function respond(method: string | undefined, body: string): [status: number, body: object] {
  if (method === 'GET') return [200, { data: [{ id: PRACTICE_MODEL }] }];
  const request = requestSchema.safeParse(parseJson(body)).data;
  return request ? [200, complete(request)] : [400, { error: { message: 'Not a chat completion request.' } }];
}

/** Serves the scripted assistant in OpenAI's format, so that its calls take the path of any other. */
export const practiceServer: RequestListener = (request, response) => {
  text(request).then(
    (body) => {
      const [status, reply] = respond(request.method, body);
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    },
    () => response.destroy(),
  );
};
