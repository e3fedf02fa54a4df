import { parseJson } from '../engine/json.ts';
import type { Outbound, OutboundLimits } from '../platform/outbound.ts';
import type { Adapter, Endpoint } from './adapter.ts';
import { anthropicAdapter } from './anthropic.ts';
import { credentialMask } from './credentials.ts';
import { malformed, type Fault } from './fault.ts';
import { geminiAdapter } from './gemini.ts';
import { KINDS, type KindFacts } from './kinds.ts';
import { openAiAdapter } from './openai.ts';
import { readNonCompletion, readProviderError } from './provider-error.ts';
import { isSuccess, statusFault } from './status.ts';
import type { Wire } from './wire.ts';

const ADAPTERS: Record<KindFacts['format'], Adapter> = {
  openai: openAiAdapter,
  anthropic: anthropicAdapter,
  gemini: geminiAdapter,
};

// Local servers take a word such as "ollama" for a key. Hiding a word from replies would alter the evidence.
const SHORTEST_REAL_KEY = 12;

function keyMask({ apiKey }: Endpoint): (text: string) => string {
  return credentialMask(apiKey && apiKey.length >= SHORTEST_REAL_KEY ? [apiKey] : []);
}

export function modelWire(endpoint: Endpoint, model: string): Wire {
  const adapter = ADAPTERS[KINDS[endpoint.kind].format];
  const url = adapter.completionUrl(endpoint, model);
  const headers = { 'content-type': 'application/json', ...adapter.headers(endpoint) };
  const hideKey = keyMask(endpoint);
  return {
    encode: (request) => ({
      url,
      method: 'POST',
      headers,
      body: JSON.stringify(adapter.body(endpoint, model, request)),
    }),
    decode(raw) {
      const response = { ...raw, text: hideKey(raw.text) };
      if (!isSuccess(response)) return readProviderError(response);
      const body = parseJson(response.text);
      return adapter.read(body, response) ?? readNonCompletion(response, body);
    },
  };
}

/** Asks the server which models it has. Throws `OutboundError` if it cannot be asked. */
export async function listModels(
  outbound: Outbound,
  endpoint: Endpoint,
  limits: OutboundLimits,
): Promise<{ models: string[] } | { fault: Fault }> {
  const adapter = ADAPTERS[KINDS[endpoint.kind].format];
  const request = { url: adapter.modelsUrl(endpoint), method: 'GET', headers: adapter.headers(endpoint) };
  const response = await outbound.send(request, limits);
  if (!isSuccess(response)) return { fault: statusFault(response) };
  const models = adapter.modelList.safeParse(parseJson(keyMask(endpoint)(response.text))).data;
  return models ? { models } : malformed('The reply is not a list of models.');
}
