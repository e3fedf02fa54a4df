import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  DataTable,
  formatDateTime,
  FormDialog,
  humanize,
  RadioCards,
  Section,
  TextField,
  useAction,
  useForm,
} from '../../ui/index.ts';
import { roleOptions, type Role } from './roles.ts';
import { ShownOnce } from './shown-once.tsx';

const Invitations = graphql(`
  query Invitations {
    invitations(first: 1000) {
      nodes {
        id
        email
        role
        expiresAt
        createdBy {
          name
        }
      }
    }
  }
`);

const Invite = graphql(`
  mutation InviteMember($input: InviteMemberInput!) {
    inviteMember(input: $input) {
      email
      link
    }
  }
`);

const Revoke = graphql(`
  mutation RevokeInvitation($id: ID!) {
    revokeInvitation(input: { id: $id }) {
      id
    }
  }
`);

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { role } = useViewer();
  const form = useForm<{ email: string; role: Role }>({ email: '', role: 'MEMBER' });
  const action = useAction(Invite);
  const invitation = action.data?.inviteMember;
  return invitation?.link ? (
    <ShownOnce
      title="Invitation ready"
      description={`Redoubt sends no mail. Pass this link to ${invitation.email}. It works once, for seven days.`}
      label="Invitation link"
      secret={invitation.link}
      onClose={onClose}
    />
  ) : (
    <FormDialog
      title="Invite a member"
      submitLabel="Create link"
      action={action}
      onClose={onClose}
      onSubmit={() => void action.run({ input: form.values })}
    >
      <TextField label="Email" type="email" required {...form.field('email')} />
      <RadioCards label="Role" options={roleOptions(role)} {...form.field('role')} />
    </FormDialog>
  );
}

export function PendingInvitations(): ReactNode {
  const [{ data }] = useQuery({ query: Invitations });
  const revoke = useAction(Revoke, { done: 'Invitation revoked', toastFailure: true });
  if (!data?.invitations.nodes.length) return null;
  return (
    <Section title="Pending invitations">
      <DataTable
        label="Pending invitations"
        rows={data.invitations.nodes}
        columns={[
          { header: 'Email', cell: ({ email }) => email },
          { header: 'Role', width: 100, cell: ({ role }) => humanize(role) },
          { header: 'Invited by', width: 180, hideBelow: 900, cell: ({ createdBy }) => createdBy.name },
          { header: 'Expires', width: 190, cell: ({ expiresAt }) => formatDateTime(expiresAt) },
          {
            header: '',
            width: 90,
            align: 'right',
            cell: ({ id }) => (
              <Button size="small" onClick={() => void revoke.run({ id })}>
                Revoke
              </Button>
            ),
          },
        ]}
      />
    </Section>
  );
}
