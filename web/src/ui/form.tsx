import { createContext, useEffect, useRef, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { FailureNotice, type Problem } from './failure.tsx';
import type { ActionState } from './use-action.ts';

export const ProblemsContext = createContext<Problem[]>([]);

export interface Bound<Value> {
  /** The server's problems whose path ends in this name are shown at the field. */
  name?: string;
  value: Value;
  onChange: (value: Value) => void;
}

export interface FormState<Values> {
  values: Values;
  set: (patch: Partial<Values>) => void;
  /** Props for a field: `<TextField label="Name" {...form.field('name')} />`. */
  field: <Name extends keyof Values & string>(name: Name) => Bound<Values[Name]>;
}

export function useForm<Values extends object>(initial: Values | (() => Values)): FormState<Values> {
  const [values, setValues] = useState(initial);
  return {
    values,
    set: (patch) => setValues((current) => ({ ...current, ...patch })),
    field: (name) => ({
      name,
      value: values[name],
      onChange: (value) => setValues((current) => ({ ...current, [name]: value })),
    }),
  };
}

export interface FormProps {
  action: ActionState;
  onSubmit: () => unknown;
  submitLabel: string;
  submitVariant?: ButtonProps['variant'];
  /** Why it cannot be submitted yet. It is written beside the button. */
  closedBecause?: string | false | null;
  onCancel?: () => void;
  /** More buttons, before the submit button. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** Fields, the server's refusal, and the submit button. Ctrl+Enter submits from a text area. */
export function Form({
  action,
  onSubmit,
  submitLabel,
  submitVariant = 'primary',
  closedBecause,
  onCancel,
  footer,
  children,
}: FormProps): ReactNode {
  const failureRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    failureRef.current?.focus();
  }, [action.failure]);

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        // React bubbles through portals, so a dialog's form would submit the page's form too.
        event.stopPropagation();
        if (!closedBecause && !action.pending) void onSubmit();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
        event.preventDefault();
        event.stopPropagation();
        event.currentTarget.requestSubmit();
      }}
    >
      <div className="form-fields">
        <ProblemsContext value={action.failure?.problems ?? []}>{children}</ProblemsContext>
        {action.failure && (
          <div ref={failureRef} tabIndex={-1} className="form-failure">
            <FailureNotice failure={action.failure} />
          </div>
        )}
      </div>
      <div className="form-footer">
        <span className="muted grow">{closedBecause}</span>
        {onCancel && (
          <Button variant="ghost" onClick={onCancel}>
            Cancel
          </Button>
        )}
        {footer}
        <Button
          type="submit"
          variant={submitVariant}
          pending={action.pending}
          disabled={Boolean(closedBecause)}
        >
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}
