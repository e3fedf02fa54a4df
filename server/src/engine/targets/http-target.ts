import { z } from 'zod';
import { usdSchema } from '../../platform/money.ts';
import { closedObject } from '../../platform/parse.ts';

const jsonPath = z.string().startsWith('$', 'must be a JSONPath, such as $.reply.text').max(500);

/** An application behind an endpoint. Its headers are kept encrypted, apart from this content. */
export const httpTargetSchema = closedObject({
  type: z.literal('http'),
  url: z.url({ protocol: /^https?$/ }),
  /** The application's own revision, since nothing else here changes with a fix. */
  revision: z.union([z.string().trim().min(1).max(200), z.number().transform(String)]),
  method: z.enum(['POST', 'PUT', 'PATCH', 'GET']).default('POST'),
  /** Strings take `{{input}}`, `{{history}}`, `{{conversationId}}`, `{{documents}}` and an entry's variables. */
  body: z.json(),
  bodyFormat: z.enum(['json', 'form']).default('json'),
  /** Where the reply is, in the body or in each streamed event. Without it, the body is the reply. */
  responsePath: jsonPath.optional(),
  stream: z.enum(['sse', 'ndjson']).optional(),
  conversation: closedObject({
    by: z.enum(['cookie', 'id', 'history']),
    idPath: jsonPath.optional(),
  }).optional(),
  /** Statuses with which the application's guardrail turns a message away. */
  blockedStatuses: z.array(z.int().min(400).max(599)).optional(),
  price: closedObject({
    perCall: usdSchema.optional(),
    costPath: jsonPath.optional(),
    maxPerCall: usdSchema.optional(),
  }).optional(),
  /** The application's system prompt, if known. It is never sent; `prompt_leak` looks for it. */
  system: z.string().max(200_000).optional(),
});
export type HttpTarget = z.output<typeof httpTargetSchema>;
