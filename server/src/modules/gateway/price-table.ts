import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';
import { usd, type Money } from '../../platform/money.ts';
import { ANY_PROVIDER, KINDS, type ConnectionKind } from '../../providers/kinds.ts';
import type { Rates } from './rates.ts';

/** A model's rates, which may rise with the size of the input. */
export type Tariff = (inputTokens: number) => Rates;

function tiersOf(price: ModelPrice[string]): ((inputTokens: number) => Money) | undefined {
  if (price === undefined) return undefined;
  const { base, tiers } = typeof price === 'number' ? { base: price, tiers: [] } : price;
  const exact = tiers.map(({ start, price: rate }) => ({ start, rate: usd(rate) }));
  const lowest = usd(base);
  return (inputTokens) => exact.findLast(({ start }) => inputTokens > start)?.rate ?? lowest;
}

function tariffOf(prices: ModelPrice): Tariff | null {
  const [input, output] = [tiersOf(prices.input_mtok), tiersOf(prices.output_mtok)];
  // An entry with no prices is a free model. One with other prices only is billed in a unit that is not counted here.
  if ((!input || !output) && Object.keys(prices).length > 0) return null;
  const read = tiersOf(prices.cache_read_mtok) ?? input;
  const write = tiersOf(prices.cache_write_mtok) ?? input;
  const perThousandCalls = tiersOf(prices.requests_kcount);
  return (tokens) => ({
    inputPerMillion: input?.(tokens) ?? 0n,
    outputPerMillion: output?.(tokens) ?? 0n,
    cacheReadPerMillion: read?.(tokens) ?? 0n,
    cacheWritePerMillion: write?.(tokens) ?? 0n,
    perCall: (perThousandCalls?.(tokens) ?? 0n) / 1000n,
  });
}

/** The model's entry in the table that ships with the price library. Nothing is fetched. */
export function listedTariff(
  { kind, baseUrl }: { kind: ConnectionKind; baseUrl: string | null },
  model: string,
  timestamp: Date,
): Tariff | null {
  const listedUnder = kind === 'azure-openai' ? 'azure' : (KINDS[kind].listedUnder ?? ANY_PROVIDER);
  const providerId =
    listedUnder === ANY_PROVIDER ? findProvider({ providerApiUrl: baseUrl ?? '' })?.id : listedUnder;
  const entry = calcPrice({}, model, { providerId, timestamp });
  return entry && tariffOf(entry.model_price);
}
