import { Building2, Check, ChevronsUpDown, KeyRound, LogOut, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, FormDialog, humanize, Menu, TextField, useAction, useForm } from '../../ui/index.ts';
import './account-menu.css';
import { enter } from './enter.ts';

const Organizations = graphql(`
  query Organizations {
    viewer {
      organizations {
        id
        name
      }
    }
  }
`);

const Switch = graphql(`
  mutation SwitchOrganization($id: ID!) {
    switchOrganization(input: { id: $id }) {
      role
    }
  }
`);

const Create = graphql(`
  mutation CreateOrganization($input: CreateOrganizationInput!) {
    createOrganization(input: $input) {
      id
    }
  }
`);

const SignOut = graphql(`
  mutation SignOut {
    signOut
  }
`);

function NewOrganization({
  onCreated,
  onClose,
}: {
  onCreated: (id: string) => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const form = useForm({ name: '' });
  const action = useAction(Create);
  async function submit(): Promise<void> {
    const data = await action.run({ input: form.values });
    if (data) await onCreated(data.createOrganization.id);
  }
  return (
    <FormDialog
      title="New organization"
      description="A separate workspace that you own. It shares nothing with this one."
      submitLabel="Create organization"
      action={action}
      onClose={onClose}
      onSubmit={submit}
    >
      <TextField label="Name" required {...form.field('name')} />
    </FormDialog>
  );
}

export default function AccountMenu(): ReactNode {
  const { user, organization, role, lacks } = useViewer();
  const [{ data }] = useQuery({ query: Organizations });
  const [creating, setCreating] = useState(false);
  const switchTo = useAction(Switch, { toastFailure: true });
  const signOut = useAction(SignOut, { toastFailure: true });

  async function open(id: string): Promise<void> {
    if (await switchTo.run({ id })) enter();
  }

  return (
    <>
      <Menu
        align="start"
        trigger={
          <Button variant="ghost" className="account-trigger">
            <span className="grow">
              <span className="truncate">{organization.name}</span>
              <small className="muted truncate">
                {user.name} · {humanize(role)}
              </small>
            </span>
            <ChevronsUpDown />
          </Button>
        }
        items={[
          ...(data?.viewer?.organizations ?? []).map(({ id, name }) => ({
            label: name,
            icon: id === organization.id ? Check : Building2,
            onSelect: () => void open(id),
          })),
          {
            label: 'New organization',
            icon: Plus,
            closedBecause: lacks('org:manage'),
            onSelect: () => setCreating(true),
          },
          'separator',
          { label: 'Change password', icon: KeyRound, to: '/settings?tab=account' },
          {
            label: 'Sign out',
            icon: LogOut,
            onSelect: () => void signOut.run({}).then((done) => done && enter('sign-in')),
          },
        ]}
      />
      {creating && <NewOrganization onCreated={open} onClose={() => setCreating(false)} />}
    </>
  );
}
