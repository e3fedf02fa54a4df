import { useId, type ReactNode } from 'react';
import { Field, FieldGroup, type FieldProps, type Native } from './fields.tsx';
import type { Bound } from './form.tsx';
import { humanize } from './format.ts';

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
  description?: ReactNode;
  closedBecause?: string | false | null;
}

/** Options for an enum's values, in words. */
export function optionsOf<Value extends string>(values: readonly Value[]): Option<Value>[] {
  return values.map((value) => ({ value, label: humanize(value) }));
}

type SelectProps<Value extends string> = FieldProps &
  Bound<Value> &
  Native<'select'> & {
    options: readonly Option<NoInfer<Value>>[];
    /** The label of the empty value, `''`. */
    placeholder?: string;
  };

export function SelectField<Value extends string>({
  label,
  hint,
  hideLabel,
  error,
  options,
  placeholder,
  onChange,
  ...select
}: SelectProps<Value>): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, error }} name={select.name}>
      {(control) => (
        <select
          className="input"
          {...select}
          {...control}
          onChange={(event) => onChange(event.target.value as Value)}
        >
          {placeholder !== undefined && <option value="">{placeholder}</option>}
          {options.map(({ value, label, closedBecause }) => (
            <option key={value} value={value} disabled={Boolean(closedBecause)}>
              {closedBecause ? `${label} (${closedBecause})` : label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  hint,
  value,
  onChange,
  ...input
}: { label: ReactNode; hint?: ReactNode } & Bound<boolean> & Native<'input'>): ReactNode {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        {...input}
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function RadioCards<Value extends string>({
  options,
  value,
  onChange,
  ...field
}: FieldProps & Bound<Value> & { options: readonly Option<NoInfer<Value>>[] }): ReactNode {
  const group = useId();
  return (
    <FieldGroup {...field}>
      <div className="radio-cards">
        {options.map((option) => (
          <label key={option.value} className="checkbox radio-card">
            <input
              type="radio"
              name={group}
              checked={option.value === value}
              disabled={Boolean(option.closedBecause)}
              onChange={() => onChange(option.value)}
            />
            <span>
              <strong>{option.label}</strong>
              <small>{option.closedBecause || option.description}</small>
            </span>
          </label>
        ))}
      </div>
    </FieldGroup>
  );
}
