import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Button,
  failureOf,
  Form,
  humanize,
  Loading,
  PublicPage,
  TextField,
  useAction,
  useForm,
  useUrlState,
} from '../../ui/index.ts';
import { enter } from './enter.ts';
import { PasswordField } from './password-field.tsx';
import { SingleSignOn } from './single-sign-on.tsx';

const Offer = graphql(`
  query InvitationOffer($token: String!) {
    invitationOffer(token: $token) {
      organizationName
      email
      role
      hasAccount
    }
  }
`);

const Accept = graphql(`
  mutation AcceptInvitation($input: AcceptInvitationInput!) {
    acceptInvitation(input: $input) {
      role
    }
  }
`);

export default function InvitationPage(): ReactNode {
  const token = useUrlState('token')[0] ?? '';
  const form = useForm({ name: '', password: '' });
  const action = useAction(Accept);
  const [{ data, error }] = useQuery({ query: Offer, variables: { token } });

  if (action.data || (!data && !error)) return <Loading />;
  if (!data) {
    return (
      <PublicPage title="This link does not work" description={error && failureOf(error).message}>
        <Button to="/sign-in">Sign in</Button>
      </PublicPage>
    );
  }
  const { organizationName, email, role, hasAccount } = data.invitationOffer;
  const next = hasAccount ? "Enter your account's password." : 'Choose a password for your new account.';
  return (
    <PublicPage
      title={`Join ${organizationName}`}
      description={`Your role will be ${humanize(role).toLowerCase()}. ${next}`}
    >
      <SingleSignOn invitation={token} />
      <Form
        action={action}
        submitLabel="Join"
        onSubmit={async () => (await action.run({ input: { ...form.values, token } })) && enter()}
      >
        <TextField label="Email" autoComplete="username" readOnly value={email} onChange={() => undefined} />
        {!hasAccount && (
          <TextField label="Your name" autoComplete="name" required autoFocus {...form.field('name')} />
        )}
        <PasswordField isNew={!hasAccount} {...form.field('password')} />
      </Form>
    </PublicPage>
  );
}
