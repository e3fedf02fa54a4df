import { z } from 'zod';
import { usd, usdSchema, type Money } from '../../platform/money.ts';
import { closedObject } from '../../platform/parse.ts';
import { KINDS, type ConnectionKind } from '../../providers/kinds.ts';
import { listedTariff, type Tariff } from './price-table.ts';
import { boundOf, larger, type Rates, type TokenBounds } from './rates.ts';

export const modelNameSchema = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(200)
  .regex(/^\P{C}*$/u, 'must be printable text');

const FORMS = [
  'inputPerMillion outputPerMillion',
  'cachedInputPerMillion inputPerMillion outputPerMillion',
  'perCall',
  'maxPerCall',
  'listedAs',
];

/** What an operator declares about a model's price. */
export const priceSchema = closedObject({
  inputPerMillion: usdSchema.optional(),
  outputPerMillion: usdSchema.optional(),
  cachedInputPerMillion: usdSchema.optional(),
  perCall: usdSchema.optional(),
  /** The provider reports each call's cost, and this much is reserved. */
  maxPerCall: usdSchema.optional(),
  /** The model's name in the price table, for a deployment or an alias that has another. */
  listedAs: modelNameSchema.optional(),
}).refine(
  (price) =>
    FORMS.includes(
      Object.entries(price)
        .flatMap(([key, value]) => (value ? [key] : []))
        .sort()
        .join(' '),
    ),
  'give one of: inputPerMillion with outputPerMillion, perCall, maxPerCall, or listedAs',
);
export type DeclaredPrice = z.output<typeof priceSchema>;

/** How the calls to one model are costed. */
export interface Pricing {
  source: 'declared' | 'price_table' | 'provider_reported';
  bound(tokens: TokenBounds): Money;
  /** Null where only the provider's report gives the cost. */
  rates(inputTokens: number, answeredBy?: string): Rates | null;
}

export interface PricedConnection {
  kind: ConnectionKind;
  baseUrl: string | null;
  prices: ReadonlyMap<string, DeclaredPrice>;
}

function declaredRates({
  inputPerMillion,
  outputPerMillion,
  cachedInputPerMillion,
  perCall,
}: DeclaredPrice): Rates {
  const input = usd(inputPerMillion ?? 0);
  return {
    inputPerMillion: input,
    outputPerMillion: usd(outputPerMillion ?? 0),
    cacheReadPerMillion: cachedInputPerMillion ? usd(cachedInputPerMillion) : input,
    cacheWritePerMillion: input,
    perCall: usd(perCall ?? 0),
  };
}

/** For a price that names no entry of the table. `others` are the prices of models that a proxy may fall back to. */
export function declaredPricing(price: DeclaredPrice, others?: PricedConnection['prices']): Pricing {
  if (price.maxPerCall) {
    const most = usd(price.maxPerCall);
    return { source: 'provider_reported', bound: () => most, rates: () => null };
  }
  const own = declaredRates(price);
  const withRates = [...(others ?? [])].filter(([, each]) => each.perCall ?? each.inputPerMillion);
  const byModel = new Map(withRates.map(([model, each]) => [model, declaredRates(each)]));
  return {
    source: 'declared',
    bound: (tokens) => boundOf(own, tokens),
    rates: (_, answeredBy = '') => byModel.get(answeredBy) ?? own,
  };
}

const HALF_HOUR_MS = 30 * 60_000;

function tablePricing(connection: PricedConnection, model: string): Pricing | null {
  const first = listedTariff(connection, model, new Date());
  if (!first) return null;
  let dayAhead: Tariff[] | undefined;
  let current: { key: string; tariff: Tariff } | undefined;
  return {
    source: 'price_table',
    bound(tokens) {
      // Some prices change with the time of day. A bound must hold whenever the call is made.
      dayAhead ??= distinct(
        Array.from(
          { length: 48 },
          (_, step) => listedTariff(connection, model, new Date(Date.now() + step * HALF_HOUR_MS)) ?? first,
        ),
      );
      return dayAhead.map((tariff) => boundOf(tariff(tokens.maxInputTokens), tokens)).reduce(larger);
    },
    rates(inputTokens, answeredBy = model) {
      const key = `${Math.floor(Date.now() / HALF_HOUR_MS)} ${answeredBy}`;
      if (current?.key !== key) {
        const now = new Date();
        current = {
          key,
          tariff: listedTariff(connection, answeredBy, now) ?? listedTariff(connection, model, now) ?? first,
        };
      }
      return current.tariff(inputTokens);
    },
  };
}

function distinct(tariffs: Tariff[]): Tariff[] {
  const keyOf = (tariff: Tariff): string =>
    Object.values(tariff(0)).join() + Object.values(tariff(Infinity)).join();
  return [...new Map(tariffs.map((tariff) => [keyOf(tariff), tariff])).values()];
}

/** The declared price, or else the table's, or null if there is neither. */
export function pricingOf(connection: PricedConnection, model: string): Pricing | null {
  if (connection.kind === 'practice') return declaredPricing({ perCall: '0' });
  const declared = connection.prices.get(model);
  if (declared?.listedAs) return tablePricing(connection, declared.listedAs);
  if (declared) return declaredPricing(declared, connection.prices);
  return KINDS[connection.kind].listedUnder ? tablePricing(connection, model) : null;
}
