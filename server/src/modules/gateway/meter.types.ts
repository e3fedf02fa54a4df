import type { Money } from '../../platform/money.ts';
import type { Usage } from '../../providers/wire.ts';
import type { Rates } from './rates.ts';

/** Why a call was made. */
export type UseCase = 'eval_executor' | 'judge' | 'attacker' | 'synthesis' | 'connection_test';

/** Where a call's cost came from. */
export type CostSource =
  'provider_reported' | 'price_table' | 'declared' | 'upper_bound' | 'not_billed' | 'unknown';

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
  /** How long the call can stay in flight. */
  timeoutMs: number;
}

/** How a reserved call ended. */
export interface Settlement {
  id: string;
  /** What the call counts against the ceiling. */
  cost: Money;
  costSource: CostSource;
  rates?: Rates;
  answeredBy?: string;
  usage?: Usage;
  providerStatus?: number;
  errorCode?: string;
  errorMessage?: string;
  latencyMs?: number;
  /** Holds back every caller of the connection for this long. */
  pauseMs?: number;
}

/** Keeps calls within a ceiling and writes them to the ledger. */
export interface Meter {
  /**
   * Resolves once the reservation is committed. Throws `BUDGET_EXCEEDED` if it can never fit,
   * and the signal's reason if that fires while it waits.
   */
  reserve(reservation: Reservation, signal?: AbortSignal): Promise<void>;
  /** Joins the next commit. */
  settle(settlement: Settlement): void;
}
