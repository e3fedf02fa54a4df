import { use, useId, type ComponentProps, type ReactNode } from 'react';
import { ProblemsContext } from './form.tsx';
import { cx } from './format.ts';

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

function useProblem(name: string | undefined): string | undefined {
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

export type Native<Tag extends 'input' | 'textarea' | 'select'> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
>;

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
