import { isRecord, parseJson } from '../engine/json.ts';
import { usd, type Money } from '../platform/money.ts';

/** A tool call's arguments for a provider that wants them as an object. */
export function argumentsObject(text: string): Record<string, unknown> {
  const value = parseJson(text);
  return isRecord(value) ? value : {};
}

const MAX_REPORTED_USD = 1e9;

/** A cost that a reply states as a number or as decimal text. Anything else is no statement of cost. */
export function statedCost(value: unknown): Money | undefined {
  const amount = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof amount === 'number' && amount >= 0 && amount <= MAX_REPORTED_USD ? usd(amount) : undefined;
}
