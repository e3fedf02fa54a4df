import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Form, useAction, useForm } from '../../ui/index.ts';
import { PasswordField } from './password-field.tsx';
import './settings.css';

const ChangePassword = graphql(`
  mutation ChangePassword($input: ChangePasswordInput!) {
    changePassword(input: $input) {
      role
    }
  }
`);

const HasPassword = graphql(`
  query HasPassword {
    viewer {
      hasPassword
    }
  }
`);

const EMPTY = { currentPassword: '', newPassword: '' };

export function AccountTab(): ReactNode {
  const { user } = useViewer();
  const form = useForm(EMPTY);
  const action = useAction(ChangePassword, { done: 'Password changed' });
  const [{ data }] = useQuery({ query: HasPassword });
  if (data?.viewer?.hasPassword === false) {
    return (
      <div className="muted">
        You are signed in as {user.email} through single sign-on, and have no password here.
      </div>
    );
  }
  return (
    <div className="settings-form stack">
      <div className="muted">You are signed in as {user.email}. A new password ends your other sessions.</div>
      <Form
        action={action}
        submitLabel="Change password"
        onSubmit={async () => (await action.run({ input: form.values })) && form.set(EMPTY)}
      >
        <PasswordField label="Current password" {...form.field('currentPassword')} />
        <PasswordField label="New password" isNew {...form.field('newPassword')} />
      </Form>
    </div>
  );
}
