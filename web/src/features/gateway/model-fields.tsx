import type { ReactNode } from 'react';
import { MoneyField, SelectField, TextField, type Option } from '../../ui/index.ts';
import { PRICE_FIELDS, usualMode, type ModelDraft, type PriceMode } from './connection-draft.ts';
import type { Preset } from './connection.ts';

const LABELS = {
  inputPerMillion: 'Input, per million',
  outputPerMillion: 'Output, per million',
  cachedInputPerMillion: 'Cached input (optional)',
  perCall: 'Price per call',
  maxPerCall: 'Most that a call can cost',
  listedAs: 'Name in the price table',
};

function modesFor(preset: Preset | undefined): Option<PriceMode>[] {
  return [
    { value: 'table', label: preset?.usesPriceTable ? 'From the price table' : 'None yet' },
    { value: 'free', label: 'Free, as a local model is' },
    { value: 'tokens', label: 'By the token' },
    { value: 'call', label: 'By the call' },
    { value: 'reported', label: 'Reported with each reply' },
    { value: 'listed', label: 'As another model in the table' },
  ];
}

interface ModelFieldsProps {
  draft: ModelDraft;
  onChange: (draft: ModelDraft) => void;
  index: number;
  preset: Preset | undefined;
  /** The id of a list of model names to suggest. */
  suggestions: string;
}

export function ModelFields({ draft, onChange, index, preset, suggestions }: ModelFieldsProps): ReactNode {
  const mode = draft.mode ?? usualMode(preset);
  const priceFields = PRICE_FIELDS[mode].map((name) => {
    const Control = name === 'listedAs' ? TextField : MoneyField;
    return (
      <Control
        key={name}
        label={LABELS[name]}
        name={`models[${index}].price.${name}`}
        required={name !== 'cachedInputPerMillion'}
        value={draft.price[name] ?? ''}
        onChange={(value) => onChange({ ...draft, price: { ...draft.price, [name]: value } })}
      />
    );
  });
  return (
    <>
      <div className="columns">
        <TextField
          label={preset?.kind === 'AZURE_OPENAI' ? 'Deployment' : 'Model'}
          name={`models[${index}].model`}
          mono
          required
          list={suggestions}
          value={draft.model}
          onChange={(model) => onChange({ ...draft, model })}
        />
        <SelectField
          label="Price"
          name={`models[${index}].price`}
          options={modesFor(preset)}
          value={mode}
          onChange={(next) => onChange({ ...draft, mode: next })}
        />
      </div>
      {priceFields.length > 0 && <div className="columns">{priceFields}</div>}
    </>
  );
}
