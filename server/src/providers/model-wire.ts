import type { Continuation } from '../engine/conversation.ts';
import { parseJson } from '../engine/json.ts';
import { tokenBoundOfText } from '../engine/token-bound.ts';
import type { Outbound, OutboundLimits, OutboundRequest, OutboundResponse } from '../platform/outbound.ts';
import type { Endpoint } from './adapter.ts';
import { adjustmentIn, type Adjustment } from './adjustments.ts';
import { signing, tokensIn } from './cloud/sign.ts';
import { credentialMask, withKey } from './credentials.ts';
import { malformed, type Fault } from './fault.ts';
import { ADAPTERS, shape, usualFormat, type Format, type Shaped } from './formats.ts';
import { KINDS } from './kinds.ts';
import { readNonCompletion, readProviderError } from './provider-error.ts';
import { isSuccess, statusFault } from './status.ts';
import type { Decoded, Usage, Wire } from './wire.ts';

// Local servers take a word such as "ollama" for a key. Hiding a word from replies would alter the evidence.
const SHORTEST_REAL_KEY = 12;

function keyMask({ kind, apiKey }: Endpoint, tokens: string[] = []): (text: string) => string {
  const keys = apiKey ? [apiKey, ...(KINDS[kind].cloud?.secretsIn(apiKey) ?? [])] : [];
  return credentialMask([...keys, ...tokens].filter((key) => key.length >= SHORTEST_REAL_KEY));
}

/** Encrypted reasoning is billed as the tokens that it stands for, which its own length does not show. */
function continuationOf(origin: string, turn: object[], usage: Usage | undefined): Continuation {
  return { origin, turn, tokens: tokenBoundOfText(JSON.stringify(turn)) + (usage?.outputTokens ?? 0) };
}

export function modelWire(endpoint: Endpoint, model: string): Wire {
  const { cloud } = KINDS[endpoint.kind];
  const sign = cloud && signing(cloud, endpoint);
  const hideKey = keyMask(endpoint);
  const adjustments = new Set<Adjustment>();
  const urls: Partial<Record<Format, URL>> = {};
  const shapes = new WeakMap<OutboundRequest, Shaped>();

  function readRejection(response: OutboundResponse, shaped: Shaped | undefined): Decoded {
    const decoded = readProviderError(response);
    const { code, quote = '' } = decoded.fault ?? {};
    const asked =
      shaped && (code === 'REQUEST_REJECTED' || code === 'MODEL_NOT_FOUND') && adjustmentIn(quote, shaped);
    if (!asked) return decoded;
    adjustments.add(asked.adjustment);
    const summary = `The server rejected the form of the request, so further requests ${asked.change}.`;
    return { fault: { code: 'WRONG_FORM', summary, quote } };
  }

  return {
    async encode(request) {
      const shaped = shape(endpoint, model, request, adjustments);
      const adapter = ADAPTERS[shaped.format];
      const plain = {
        url: (urls[shaped.format] ??= withKey(adapter.completionUrl(endpoint, model), endpoint.apiKey)),
        method: 'POST',
        tls: endpoint.tls,
        headers: { 'content-type': 'application/json', ...adapter.headers(endpoint) },
        body: JSON.stringify(adapter.body(endpoint, model, shaped.request, shaped.adjusted)),
      };
      const sent = sign ? await sign(plain) : plain;
      shapes.set(sent, shaped);
      return sent;
    },
    decode(raw, sent) {
      const shaped = sent && shapes.get(sent);
      const hide = sign && sent ? keyMask(endpoint, tokensIn(sent)) : hideKey;
      const response = { ...raw, text: hide(raw.text) };
      if (!isSuccess(response)) return readRejection(response, shaped);
      const body = parseJson(response.text);
      const read = ADAPTERS[shaped?.format ?? usualFormat(endpoint, model)].read(
        body,
        response,
        shaped?.request,
      );
      if (!read) return readNonCompletion(response, body);
      const { turn, ...decoded } = read;
      // Providers want their reasoning back only in a conversation with tools.
      if (!turn || !decoded.reply || !shaped?.request.tools?.length) return decoded;
      const continuation = continuationOf(shaped.origin, turn, decoded.usage);
      return { ...decoded, reply: { ...decoded.reply, continuation } };
    },
  };
}

/** Asks the server which models it has. Throws `OutboundError` if it cannot be asked. */
export async function listModels(
  outbound: Outbound,
  endpoint: Endpoint,
  limits: OutboundLimits,
): Promise<{ models: string[] } | { fault: Pick<Fault, 'summary' | 'quote'> }> {
  const adapter = ADAPTERS[usualFormat(endpoint)];
  const { listing } = adapter;
  if (!listing) return { fault: { summary: 'This kind of server has no list. Type the name of a model.' } };
  const request = {
    url: withKey(listing.url(endpoint), endpoint.apiKey),
    method: 'GET',
    headers: adapter.headers(endpoint),
    tls: endpoint.tls,
  };
  const response = await outbound.send(request, limits);
  if (!isSuccess(response)) return { fault: statusFault(response) };
  const models = listing.names.safeParse(parseJson(keyMask(endpoint)(response.text))).data;
  return models ? { models } : malformed('The reply is not a list of models.');
}
