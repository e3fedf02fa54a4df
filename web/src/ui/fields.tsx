import { use, useId, type ComponentProps, type ReactNode } from 'react';
import { ProblemsContext, type Bound } from './form.tsx';
import { cx, humanize } from './format.ts';

export interface FieldProps {
  label: string;
  hint?: ReactNode;
  name?: string;
  /** Keeps the label for screen readers only, as in a row of a list. */
  hideLabel?: boolean;
  /** A problem found in the browser. The server's are found by `name`. */
  error?: string | false | null;
}

interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

export function useProblem(name: string | undefined): string | undefined {
  const problems = use(ProblemsContext);
  return name && problems.find(({ path }) => path === name || path.endsWith(`.${name}`))?.message;
}

/** A label, a hint and the server's problem around any control. */
export function Field({
  label,
  hint,
  name,
  hideLabel,
  error,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const refusal = useProblem(name);
  const problem = error || refusal;
  return (
    <div className="field">
      <label htmlFor={id} className={cx('field-label', hideLabel && 'sr-only')}>
        {label}
      </label>
      {children({ id, 'aria-invalid': Boolean(problem), 'aria-describedby': `${id}-note` })}
      <div id={`${id}-note`} className={problem ? 'field-error' : 'field-hint'}>
        {problem || hint}
      </div>
    </div>
  );
}

type Native<Tag extends 'input' | 'textarea' | 'select'> = Omit<ComponentProps<Tag>, 'value' | 'onChange'>;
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

/** A labelled group of controls. */
export function FieldGroup({
  label,
  hint,
  name,
  hideLabel,
  error,
  children,
}: FieldProps & { children: ReactNode }): ReactNode {
  const refusal = useProblem(name);
  const problem = error || refusal;
  return (
    <fieldset className="field">
      <legend className={cx('field-label', hideLabel && 'sr-only')}>{label}</legend>
      {children}
      <div className={problem ? 'field-error' : 'field-hint'}>{problem || hint}</div>
    </fieldset>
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
