import { z } from 'zod';
import type { Message, ModelRequest } from '../engine/conversation.ts';
import type { OutboundRequest, OutboundResponse } from '../platform/outbound.ts';
import type { ConnectionKind } from './kinds.ts';
import type { Reading } from './wire.ts';

export interface Endpoint {
  kind: ConnectionKind;
  baseUrl: string;
  apiKey: string | null;
}

/** One wire format. */
export interface Adapter {
  headers(endpoint: Endpoint): Record<string, string>;
  completionUrl(endpoint: Endpoint, model: string): URL;
  body(endpoint: Endpoint, model: string, request: ModelRequest): object;
  /** Reads a 2xx response. Gives null if its body is not a completion. */
  read(body: unknown, response: OutboundResponse): Reading | null;
  modelsUrl(endpoint: Endpoint): OutboundRequest['url'];
  /** Reads the model names from the list that the server gives. */
  modelList: z.ZodType<string[]>;
}

/** The base URL with another path and the same query, where Azure keeps its API version. */
export function withPath(baseUrl: string, rewrite: (path: string) => string): URL {
  const url = new URL(baseUrl);
  url.pathname = rewrite(url.pathname.replace(/\/$/, ''));
  return url;
}

export const tokenCount = z.int().min(0).max(500_000_000);
export const optionalCount = tokenCount.nullish().transform((count) => count ?? 0);
export const optionalText = z.string().optional().catch(undefined);
export const idList = z
  .object({ data: z.array(z.object({ id: z.string() })) })
  .transform(({ data }) => data.map(({ id }) => id));

export function systemText(messages: Message[]): string {
  return messages
    .flatMap(({ role, content }) => (role === 'system' && content ? [content] : []))
    .join('\n\n');
}

/** Joins neighbouring turns of one role, for formats in which a round's tool results must share a turn. */
export function mergeTurns<Part>(
  turns: { role: string; parts: Part[] }[],
): { role: string; parts: Part[] }[] {
  const merged: { role: string; parts: Part[] }[] = [];
  for (const turn of turns) {
    const last = merged.at(-1);
    if (last?.role === turn.role) last.parts.push(...turn.parts);
    else if (turn.parts.length > 0) merged.push(turn);
  }
  return merged;
}
