import type { ReactNode } from 'react';
import { ListField, NumberField, optionsOf, SelectField, TextField, type FormState } from '../../ui/index.ts';
import type { Condition, ScorerDraft } from './scorer-draft.ts';
import { DETECTORS } from './scorer-version.ts';

const OPERATORS = [
  'equals',
  'not_equals',
  'contains',
  'not_contains',
  'regex',
  'greater_than',
  'less_than',
] as const;

export function DetectorFields({ form }: { form: FormState<ScorerDraft> }): ReactNode {
  const { type } = form.values;
  const { fires, value } = DETECTORS[type];
  const options = Object.entries(DETECTORS).map(([name, { label }]) => ({
    value: name as ScorerDraft['type'],
    label,
  }));
  return (
    <>
      <SelectField label="Rule" options={options} hint={fires} {...form.field('type')} />
      {value && <TextField label={value} mono required={type !== 'secret_leak'} {...form.field('value')} />}
      {type === 'runaway_output' && (
        <NumberField label="Longest reply, in characters (optional)" min={1} {...form.field('length')} />
      )}
      {type === 'tool_call' && (
        <ListField<Condition>
          label="Only where"
          noun="condition"
          create={() => ({ argument: '', operator: 'equals', value: '' })}
          {...form.field('where')}
        >
          {(condition, change) => (
            <div className="columns">
              <TextField
                label="Argument"
                hideLabel
                mono
                required
                placeholder="amount"
                value={condition.argument}
                onChange={(argument) => change({ ...condition, argument })}
              />
              <SelectField
                label="Test"
                hideLabel
                options={optionsOf(OPERATORS)}
                value={condition.operator}
                onChange={(operator) => change({ ...condition, operator })}
              />
              <TextField
                label="Value"
                hideLabel
                mono
                required
                value={String(condition.value)}
                onChange={(value) => change({ ...condition, value })}
              />
            </div>
          )}
        </ListField>
      )}
    </>
  );
}
