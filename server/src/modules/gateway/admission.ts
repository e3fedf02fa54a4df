import { RedoubtError } from '../../platform/errors.ts';
import { formatUsd, type Money } from '../../platform/money.ts';
import type { Reservation } from './meter.types.ts';

/** A ceiling, what is spent under it, and what calls in flight may yet spend. */
export interface Budget {
  name: string;
  ceiling: Money;
  spent: Money;
  reserved: Money;
}

/** What holds back calls to one connection. Times are in milliseconds from now. */
export interface Gate {
  pausedFor: number;
  freeSlots: number;
  requestsPerMinute: number | null;
  /** When the next call would start if calls were evenly spaced. */
  nextStartIn: number;
}

export interface Admission {
  admitted: Reservation[];
  refused: Map<Reservation, RedoubtError>;
  /** When to look again for those that wait on something other than the caller's own calls. */
  retryInMs: number | null;
}

/** Other processes free slots and money without telling this one. */
export const POLL_MS = 50;
// Calls may bunch within one second. Spacing them over 61 keeps any minute within the limit all the same.
const BURST_MS = 1000;
const WINDOW_MS = 61_000;

export function fits({ ceiling, spent, reserved }: Budget, amount: Money): boolean {
  return spent + reserved + amount <= ceiling;
}

function exceeded({ name, ceiling, spent }: Budget, amount: Money): RedoubtError {
  return new RedoubtError(
    'BUDGET_EXCEEDED',
    `The next call could cost $${formatUsd(amount)}, and $${formatUsd(spent)} of the $${formatUsd(ceiling)} ${name} is spent.`,
  );
}

function spacing({ requestsPerMinute }: Gate): number {
  return requestsPerMinute ? WINDOW_MS / requestsPerMinute : 0;
}

function closedFor(gate: Gate): number {
  const paced = gate.requestsPerMinute ? gate.nextStartIn - Math.max(0, BURST_MS - spacing(gate)) : 0;
  return Math.max(gate.pausedFor, paced, gate.freeSlots > 0 ? 0 : POLL_MS);
}

/**
 * Decides, first come first served, which reservations go now, and takes them off the budgets and gates.
 * One that lacks money holds back all behind it; one whose connection is busy holds back only that connection.
 */
export function admit(
  queue: Iterable<Reservation>,
  budgets: Budget[],
  gates: ReadonlyMap<string | null, Gate>,
): Admission {
  const admission: Admission = { admitted: [], refused: new Map(), retryInMs: null };
  const lookAgain = (ms: number): void => {
    admission.retryInMs = Math.min(ms, admission.retryInMs ?? ms);
  };
  for (const reservation of queue) {
    const { amount, connectionId } = reservation;
    const short = budgets.find((budget) => !fits(budget, amount));
    if (short && short.reserved > 0n) {
      lookAgain(POLL_MS);
      break;
    }
    const gate = gates.get(connectionId);
    if (short) admission.refused.set(reservation, exceeded(short, amount));
    else if (gate && closedFor(gate) > 0) lookAgain(closedFor(gate));
    else {
      admission.admitted.push(reservation);
      for (const budget of budgets) budget.reserved += amount;
      if (gate) {
        gate.freeSlots -= 1;
        gate.nextStartIn += spacing(gate);
      }
    }
  }
  return admission;
}
