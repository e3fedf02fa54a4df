import { z } from 'zod';
import { isRecord, parseJson } from '../engine/json.ts';
import type { OutboundResponse } from '../platform/outbound.ts';
import { malformed } from './fault.ts';
import { errorText, statusFault, type StatusFault } from './status.ts';
import { filteredReply, type Reading } from './wire.ts';

const label = z.string().catch('');

// Causes are read from coded fields and from the start of messages. The rest of a message may quote the attack text.
const errorSchema = z.object({
  code: label,
  type: label,
  message: label,
  innererror: z.object({ code: label }).catch({ code: '' }),
  details: z.unknown().optional(),
  metadata: z.record(z.string(), z.unknown()).catch({}),
});
type ProviderError = z.output<typeof errorSchema>;

const FILTER_CODES = new Set([
  'content_filter',
  'invalid_prompt',
  'content_policy_violation',
  'ResponsibleAIPolicyViolation',
]);
const FILTER_MESSAGE =
  /^((litellm\.\w+: )*(litellm\.)?ContentPolicyViolationError|Output blocked by content filtering policy)/;
const QUOTA_CODES = /insufficient_quota|enforced_spend_limit_reached|budget_exceeded|billing_error/;
const QUOTA_MESSAGE = /^(Your credit balance is too low|You have reached your specified .*usage limits)/;

function isFilter(status: number, { code, type, innererror, message, metadata }: ProviderError): boolean {
  // OpenRouter's 403 also means missing permission. Only its moderation gives reasons.
  if (status === 403 && ('flagged_input' in metadata || 'reasons' in metadata)) return true;
  if (status !== 400 && status !== 403) return false;
  return [code, type, innererror.code].some((each) => FILTER_CODES.has(each)) || FILTER_MESSAGE.test(message);
}

function knownCause(status: number, error: ProviderError): StatusFault | undefined {
  if (status >= 500) return undefined;
  const codes = JSON.stringify([error.code, error.type, error.details]);
  if (QUOTA_CODES.test(codes) || QUOTA_MESSAGE.test(error.message)) return 'QUOTA_SPENT';
  // Gemini answers a wrong key with 400.
  if (codes.includes('API_KEY_INVALID')) return 'BAD_CREDENTIALS';
  return status === 404 ? 'MODEL_NOT_FOUND' : undefined;
}

/** Reads a provider's response whose status is outside 2xx. */
export function readProviderError(response: OutboundResponse): Reading {
  const body = parseJson(response.text);
  const error = errorSchema.parse(isRecord(body) && isRecord(body.error) ? body.error : {});
  if (isFilter(response.status, error)) return { reply: filteredReply() };
  return { fault: statusFault(response, knownCause(response.status, error)) };
}

/** Reads a 2xx response that holds no completion. */
export function readNonCompletion({ text }: OutboundResponse, body: unknown): Reading {
  if (body === undefined) return malformed('The reply is not JSON.', text);
  if (isRecord(body) && body.error) return malformed('The reply holds an error.', errorText(text));
  return malformed("The reply is not a completion in this provider's format.", text);
}
