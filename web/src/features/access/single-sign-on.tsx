import { LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Button, Notice, useUrlState } from '../../ui/index.ts';

const Provider = graphql(`
  query SingleSignOn {
    singleSignOn
  }
`);

const REFUSALS = new Map([
  ['expired', 'That sign-in took too long, or began in another browser. Try again.'],
  ['declined', 'The provider did not let you in, or you cancelled.'],
  ['unverified', 'The provider did not confirm your email address.'],
  ['uninvited', 'You belong to no organization here. Ask an admin for an invitation, and open its link.'],
  ['invitation', 'The invitation is unknown, used, revoked or expired. Ask for a new one.'],
  ['other_address', 'The invitation is for another address than the one that you signed in with.'],
  ['other_identity', 'Another of the provider’s accounts already uses your address here.'],
]);

/** The provider's button, if the server has one, and why the last try with it failed. */
export function SingleSignOn(wish: { next: string } | { invitation: string }): ReactNode {
  const [refused] = useUrlState('refused');
  const [{ data }] = useQuery({ query: Provider });
  if (!data?.singleSignOn) return null;
  return (
    <>
      {refused && (
        <Notice tone="danger">
          {REFUSALS.get(refused) ?? 'Single sign-on failed. The server’s log has the cause.'}
        </Notice>
      )}
      <Button icon={LogIn} onClick={() => location.assign(`/sso/start?${new URLSearchParams(wish)}`)}>
        Continue with {data.singleSignOn}
      </Button>
      <small className="muted">Or use a password.</small>
    </>
  );
}
