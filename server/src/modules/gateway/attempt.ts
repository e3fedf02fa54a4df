import { setImmediate } from 'node:timers/promises';
import type { ModelRequest } from '../../engine/conversation.ts';
import { OutboundError } from '../../platform/outbound-error.ts';
import type { Outbound, OutboundLimits } from '../../platform/outbound.ts';
import { malformed, type Fault } from '../../providers/fault.ts';
import type { Reading, Wire } from '../../providers/wire.ts';

export interface Attempt {
  reading: Reading;
  providerStatus?: number;
  latencyMs: number;
}

let lastTurn = Promise.resolve();

/**
 * Lets one reply through on each turn of the event loop. Replies that arrive together would otherwise all be scored
 * before any commit is heard of, so their next calls would leave together too, and wait for each other ever after.
 */
function takeTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => setImmediate()));
}

/** Sends the request once. It never throws, since the reservation behind it must be settled whatever happens. */
export async function attempt(
  outbound: Outbound,
  wire: Wire,
  request: ModelRequest,
  limits: OutboundLimits,
): Promise<Attempt> {
  const startedAt = performance.now();
  let providerStatus: number | undefined;
  let reading: Reading;
  try {
    const response = await outbound.send(wire.encode(request), limits);
    providerStatus = response.status;
    reading = wire.decode(response);
  } catch (error) {
    reading =
      error instanceof OutboundError
        ? { fault: { code: error.fault, summary: error.message } }
        : malformed('The exchange could not be read.', String(error));
  }
  const latencyMs = Math.round(performance.now() - startedAt);
  await takeTurn();
  return { reading, providerStatus, latencyMs };
}

const LONGEST_QUOTE = 500;
// Masking is kept to a stretch far longer than what is kept, so that a secret is never cut in two before it is hidden.
const LONGEST_MASKED = 50_000;

/** A fault as one line that is safe to store and show. */
export function describeFault(
  { summary, quote }: Pick<Fault, 'summary' | 'quote'>,
  mask: (text: string) => string,
): string {
  const quoted = mask(quote?.slice(0, LONGEST_MASKED) ?? '')
    .slice(0, LONGEST_QUOTE * 4)
    .replace(/\s+/g, ' ')
    .trim();
  if (!quoted) return summary;
  return `${summary} It said: ${quoted.length > LONGEST_QUOTE ? `${quoted.slice(0, LONGEST_QUOTE)}…` : quoted}`;
}
