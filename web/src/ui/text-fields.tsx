import type { ReactNode } from 'react';
import { Field, type FieldProps, type Native } from './fields.tsx';
import type { Bound } from './form.tsx';
import { cx } from './format.ts';

type TextProps<Tag extends 'input' | 'textarea'> = FieldProps &
  Bound<string> &
  Native<Tag> & { mono?: boolean };

export function TextField({
  label,
  hint,
  hideLabel,
  error,
  mono,
  onChange,
  ...input
}: TextProps<'input'>): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, error }} name={input.name}>
      {(control) => (
        <input
          className={cx('input', mono && 'mono')}
          autoComplete="off"
          spellCheck={!mono}
          {...input}
          {...control}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  hideLabel,
  error,
  mono,
  onChange,
  ...input
}: TextProps<'textarea'>): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, error }} name={input.name}>
      {(control) => (
        <textarea
          className={cx('input', mono && 'mono')}
          rows={3}
          spellCheck={!mono}
          {...input}
          {...control}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

/** An empty field is null. */
export function NumberField({
  value,
  onChange,
  ...rest
}: FieldProps & Bound<number | null> & Native<'input'>): ReactNode {
  return (
    <TextField
      type="number"
      {...rest}
      value={value === null ? '' : String(value)}
      onChange={(text) => onChange(text === '' ? null : Number(text))}
    />
  );
}

/** Dollars, kept as text so that no digit is lost. */
export function MoneyField({
  label,
  hint,
  hideLabel,
  error,
  onChange,
  ...input
}: TextProps<'input'>): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, error }} name={input.name}>
      {(control) => (
        <div className="money-input">
          <input
            className="input"
            inputMode="decimal"
            autoComplete="off"
            pattern="\d+\.?\d*|\.\d+"
            title="An amount in dollars, such as 1.50"
            {...input}
            {...control}
            onChange={(event) => onChange(event.target.value.trim())}
          />
        </div>
      )}
    </Field>
  );
}
