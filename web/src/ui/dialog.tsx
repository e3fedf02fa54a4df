import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Form, type FormProps } from './form.tsx';
import { cx } from './format.ts';
import { TextArea } from './text-fields.tsx';

export interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open while it is mounted, so its state starts fresh each time. A `Form` inside keeps its buttons in view. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay injects a style element, which the content security policy refuses. */}
        <div className="backdrop" />
        <Radix.Content
          className={cx('dialog', wide && 'wide')}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div className="dialog-header">
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description asChild>
              <div className="muted">{description}</div>
            </Radix.Description>
          </div>
          <div className="dialog-body">{children}</div>
          <Button className="dialog-close" variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

type FormDialogProps = DialogProps & Omit<FormProps, 'onCancel'>;

/** A form in a dialog. It closes when `onSubmit` resolves to something, as `action.run` does on success. */
export function FormDialog({
  title,
  description,
  wide,
  onClose,
  onSubmit,
  ...form
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...{ title, description, wide, onClose }}>
      <Form {...form} onCancel={onClose} onSubmit={async () => (await onSubmit()) && onClose()} />
    </Dialog>
  );
}

interface RationaleDialogProps extends Omit<FormDialogProps, 'onSubmit'> {
  onSubmit: (rationale: string) => unknown;
  placeholder?: string;
  /** Optional fields. They come last, so that the rationale has the focus. */
  extras?: ReactNode;
}

/** A decision that is recorded with its reason. */
export function RationaleDialog({
  onSubmit,
  placeholder,
  extras,
  children,
  ...dialog
}: RationaleDialogProps): ReactNode {
  const [rationale, setRationale] = useState('');
  return (
    <FormDialog {...dialog} onSubmit={() => onSubmit(rationale)}>
      {children}
      <TextArea
        label="Rationale"
        name="rationale"
        required
        rows={2}
        maxLength={4000}
        placeholder={placeholder}
        hint="Recorded with your name. It cannot be changed afterwards."
        value={rationale}
        onChange={setRationale}
      />
      {extras}
    </FormDialog>
  );
}
