import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Form, Loaded, PublicPage, TextField, useAction, useForm, useUrlState } from '../../ui/index.ts';
import { enter } from './enter.ts';
import { PasswordField } from './password-field.tsx';
import { SingleSignOn } from './single-sign-on.tsx';

const SetupRequired = graphql(`
  query SetupRequired {
    setupRequired
  }
`);

const SignIn = graphql(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      role
    }
  }
`);

export default function SignInPage(): ReactNode {
  const [next] = useUrlState('next');
  const [result] = useQuery({ query: SetupRequired });
  const form = useForm({ email: '', password: '' });
  const action = useAction(SignIn);
  return (
    <Loaded result={result}>
      {({ setupRequired }) =>
        setupRequired ? (
          <PublicPage title="Almost there" description="This Redoubt has no owner yet.">
            <p>
              Open the one-time link that the server printed when it started. It prints the link at every
              start until an owner exists.
            </p>
          </PublicPage>
        ) : (
          <PublicPage title="Sign in">
            <SingleSignOn next={next ?? ''} />
            <Form
              action={action}
              submitLabel="Sign in"
              onSubmit={async () => (await action.run({ input: form.values })) && enter(next)}
            >
              <TextField
                label="Email"
                type="email"
                autoComplete="username"
                required
                autoFocus
                {...form.field('email')}
              />
              <PasswordField {...form.field('password')} />
            </Form>
            <small className="muted">
              Lost your password? Whoever runs this server can reset it with <code>redoubt recover</code>.
            </small>
          </PublicPage>
        )
      }
    </Loaded>
  );
}
