import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Form, PublicPage, TextField, useAction, useForm, useUrlState } from '../../ui/index.ts';
import { enter } from './enter.ts';
import { PasswordField } from './password-field.tsx';

const SetupOpen = graphql(`
  query SetupOpen {
    setupRequired
  }
`);

const CompleteSetup = graphql(`
  mutation CompleteSetup($input: CompleteSetupInput!) {
    completeSetup(input: $input) {
      role
    }
  }
`);

export default function SetupPage(): ReactNode {
  const [token] = useUrlState('token');
  const form = useForm({ name: '', email: '', password: '', organizationName: '' });
  const action = useAction(CompleteSetup);
  const [{ data }] = useQuery({ query: SetupOpen });
  if (!token || (data?.setupRequired === false && !action.data)) return <Navigate to="/" replace />;

  const input = { ...form.values, token, organizationName: form.values.organizationName || null };
  return (
    <PublicPage title="Welcome to Redoubt" description="Create the owner's account. It stays on this server.">
      <Form
        action={action}
        submitLabel="Create account"
        onSubmit={async () => (await action.run({ input })) && enter()}
      >
        <TextField label="Your name" autoComplete="name" required autoFocus {...form.field('name')} />
        <TextField label="Email" type="email" autoComplete="username" required {...form.field('email')} />
        <PasswordField isNew {...form.field('password')} />
        <TextField label="Organization" placeholder="My organization" {...form.field('organizationName')} />
      </Form>
    </PublicPage>
  );
}
