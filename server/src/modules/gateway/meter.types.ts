import type { Money } from '../../platform/money.ts';

/** Why a call was made. */
export type UseCase = 'eval_executor' | 'judge' | 'attacker' | 'synthesis' | 'connection_test';

/** A ledger row as it is committed before its call is sent. */
export interface Reservation {
  id: string;
  useCase: UseCase;
  /** The run or generation that pays. */
  ownerId: string | null;
  executionKey: string | null;
  /** Null for an HTTP target. */
  connectionId: string | null;
  model: string;
  /** Counts from 1 over the retries and fallbacks of one call. */
  attempt: number;
  amount: Money;
}

/** How a reserved call ended. */
export interface Settlement {
  id: string;
  /** What the call counts against the ceiling. */
  cost: Money;
}

/** Keeps calls within a ceiling and writes them to the ledger. */
export interface Meter {
  /** Resolves once the reservation is committed. Throws `BUDGET_EXCEEDED` if it can never fit. */
  reserve(reservation: Reservation): Promise<void>;
  /** Joins the next commit. */
  settle(settlement: Settlement): void;
}
