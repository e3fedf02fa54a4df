import type { graphql } from '../../app/graphql.ts';
import { typedMoney } from '../../ui/format.ts';
import { EMPTY_TLS, tlsInput, type TlsDraft } from '../artifacts/tls-fields.tsx';
import type { Connection, ConnectionModel, Preset } from './connection.ts';

type PriceInput = ReturnType<typeof graphql.scalar<'PriceInput'>>;
type Settings = Omit<ReturnType<typeof graphql.scalar<'ConnectionInput'>>, 'kind'>;

/** The fields that each way of pricing a model takes. */
export const PRICE_FIELDS = {
  table: [],
  free: [],
  tokens: ['inputPerMillion', 'outputPerMillion', 'cachedInputPerMillion'],
  call: ['perCall'],
  reported: ['maxPerCall'],
  listed: ['listedAs'],
} as const satisfies Record<string, (keyof PriceInput)[]>;
export type PriceMode = keyof typeof PRICE_FIELDS;

export interface ModelDraft {
  model: string;
  /** Null follows the kind of server. */
  mode: PriceMode | null;
  price: PriceInput;
}

export interface ConnectionDraft {
  name: string;
  kind: Connection['kind'];
  baseUrl: string;
  apiKey: string;
  removeKey: boolean;
  machineIdentity: boolean;
  tls: TlsDraft;
  models: ModelDraft[];
  requestsPerMinute: number | null;
  maxConcurrency: number | null;
  timeoutSeconds: number | null;
  maxRetries: number | null;
}

export const NEW_MODEL: ModelDraft = { model: '', mode: null, price: {} };

export function usualMode(preset: Preset | undefined): PriceMode {
  if (preset?.kind === 'AZURE_OPENAI') return 'listed';
  return preset?.usesPriceTable ? 'table' : 'free';
}

function modeOf(price: ConnectionModel['declaredPrice']): PriceMode {
  if (!price) return 'table';
  if (price.listedAs) return 'listed';
  if (price.maxPerCall) return 'reported';
  if (Object.values(price).every((amount) => !Number(amount))) return 'free';
  return price.perCall ? 'call' : 'tokens';
}

function modelDraft({ model, declaredPrice }: ConnectionModel): ModelDraft {
  const mode = modeOf(declaredPrice);
  return {
    model,
    mode,
    price: Object.fromEntries(
      PRICE_FIELDS[mode].map((name) => [
        name,
        declaredPrice?.[name] ? typedMoney(declaredPrice[name]) : null,
      ]),
    ),
  };
}

export function draftOf(connection: Connection | undefined): ConnectionDraft {
  return {
    name: connection?.name ?? '',
    kind: connection?.kind ?? 'OPENAI_COMPATIBLE',
    baseUrl: connection?.baseUrl ?? '',
    apiKey: '',
    removeKey: false,
    machineIdentity: connection?.machineIdentity ?? false,
    tls: EMPTY_TLS,
    models: connection?.models.map(modelDraft) ?? [NEW_MODEL],
    requestsPerMinute: connection?.requestsPerMinute ?? null,
    maxConcurrency: connection?.maxConcurrency ?? null,
    timeoutSeconds: connection ? connection.timeoutMs / 1000 : null,
    maxRetries: connection?.maxRetries ?? null,
  };
}

function priceInput(mode: PriceMode, price: PriceInput): PriceInput | null {
  if (mode === 'table') return null;
  if (mode === 'free') return { inputPerMillion: '0', outputPerMillion: '0' };
  return Object.fromEntries(PRICE_FIELDS[mode].map((name) => [name, price[name] || null]));
}

export function settingsOf(draft: ConnectionDraft, preset: Preset | undefined): Settings {
  const { name, requestsPerMinute, maxConcurrency, maxRetries, timeoutSeconds, machineIdentity } = draft;
  return {
    name,
    baseUrl: draft.baseUrl.trim() || null,
    apiKey: machineIdentity ? '' : draft.apiKey || (draft.removeKey ? '' : undefined),
    machineIdentity,
    tls: tlsInput(draft.tls),
    requestsPerMinute,
    maxConcurrency,
    maxRetries,
    timeoutMs: timeoutSeconds === null ? null : Math.round(timeoutSeconds * 1000),
    models: draft.models.map(({ model, mode, price }) => ({
      model,
      price: priceInput(mode ?? usualMode(preset), price),
    })),
  };
}
