import { useState, type ReactNode } from 'react';
import { Form, TextField, useForm } from '../../ui/index.ts';
import { draftOf } from './case-draft.ts';
import { CaseFields } from './case-fields.tsx';
import type { Creation } from './creation.ts';

export function WriteForm({ action, create }: Creation): ReactNode {
  const [name, setName] = useState('');
  const form = useForm(draftOf());
  return (
    <Form action={action} submitLabel="Create pack" onSubmit={() => create({ name, cases: [form.values] })}>
      <TextField
        label="Pack name"
        name="name"
        required
        hint="You can add more cases afterwards."
        value={name}
        onChange={setName}
      />
      <CaseFields form={form} />
    </Form>
  );
}
