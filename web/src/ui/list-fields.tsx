import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { FieldGroup, type FieldProps } from './fields.tsx';
import type { Bound } from './form.tsx';
import { cx } from './format.ts';
import { TextField } from './text-fields.tsx';

interface ListFieldProps<Item> extends FieldProps, Bound<Item[]> {
  /** What one item is called: "variant" gives "Add variant". */
  noun: string;
  create: () => NoInfer<Item>;
  min?: number;
  /** Frames each item, for items of several lines. */
  framed?: boolean;
  /** Beside the button that adds an item. */
  actions?: ReactNode;
  children: (item: Item, change: (item: Item) => void, index: number) => ReactNode;
}

/** A list whose items are added, edited and removed in place. */
export function ListField<Item>({
  value: items,
  onChange,
  noun,
  create,
  min = 0,
  framed,
  actions,
  children,
  ...field
}: ListFieldProps<Item>): ReactNode {
  return (
    <FieldGroup {...field}>
      <div className="list-field">
        {items.map((item, index) => (
          <div key={index} className={cx('list-item', framed && 'framed')}>
            <div className="stack grow">
              {children(item, (next) => onChange(items.with(index, next)), index)}
            </div>
            {items.length > min && (
              <Button
                variant="ghost"
                icon={X}
                aria-label={`Remove ${noun} ${index + 1}`}
                onClick={() => onChange(items.toSpliced(index, 1))}
              />
            )}
          </div>
        ))}
        <div className="row">
          <Button size="small" icon={Plus} onClick={() => onChange([...items, create()])}>
            Add {noun}
          </Button>
          {actions}
        </div>
      </div>
    </FieldGroup>
  );
}

export interface KeyValue {
  key: string;
  value: string;
  /** The server holds a value that it never shows. Leaving the field empty keeps it. */
  stored?: boolean;
}

export function KeyValueField({
  noun,
  secret,
  ...list
}: FieldProps & Bound<KeyValue[]> & { noun: string; secret?: boolean }): ReactNode {
  return (
    <ListField {...list} noun={noun} create={() => ({ key: '', value: '' })}>
      {(row, change, index) => (
        <div className="columns">
          <TextField
            label={`Name of ${noun} ${index + 1}`}
            hideLabel
            mono
            required
            placeholder="Name"
            readOnly={row.stored}
            value={row.key}
            onChange={(key) => change({ ...row, key })}
          />
          <TextField
            label={`Value of ${noun} ${index + 1}`}
            hideLabel
            mono
            type={secret ? 'password' : 'text'}
            autoComplete={secret ? 'new-password' : 'off'}
            required={secret && !row.stored}
            placeholder={row.stored ? 'Stored. Type to replace it.' : 'Value'}
            value={row.value}
            onChange={(value) => change({ ...row, value })}
          />
        </div>
      )}
    </ListField>
  );
}
