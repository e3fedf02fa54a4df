import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import {
  Checkbox,
  FieldGroup,
  FormDialog,
  SelectField,
  TextField,
  useAction,
  useForm,
} from '../../ui/index.ts';
import { ShownOnce } from './shown-once.tsx';

const CreateKey = graphql(`
  mutation CreateApiKey($input: CreateApiKeyInput!) {
    createApiKey(input: $input) {
      secret
    }
  }
`);

const SCOPES = {
  'red_team:read': 'Read packs, campaigns, runs, findings and evidence.',
  'red_team:run': 'Create campaigns, and start and cancel runs. With read, enough for CI.',
  'red_team:approve': 'Review, approve, decide on findings and sign reports.',
  'org:manage': 'Manage members, keys and connections.',
};

const DAY_MS = 24 * 60 * 60 * 1000;
const LIFETIMES = ['30', '90', '365'].map((days) => ({ value: days, label: `In ${days} days` }));

export function NewKey({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({ name: '', scopes: ['red_team:read', 'red_team:run'], days: '90' });
  const action = useAction(CreateKey);
  const { name, scopes, days } = form.values;
  const secret = action.data?.createApiKey.secret;

  function submit(): void {
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
    void action.run({ input: { name, scopes, expiresAt } });
  }

  return secret ? (
    <ShownOnce
      title="API key created"
      description={
        <>
          Send it as <code>Authorization: Bearer KEY</code>, or set <code>REDOUBT_API_KEY</code>.
        </>
      }
      label="API key"
      secret={secret}
      onClose={onClose}
    />
  ) : (
    <FormDialog
      title="New API key"
      description="It acts as you, and never exceeds what your role allows."
      submitLabel="Create key"
      closedBecause={scopes.length === 0 && 'Choose at least one scope.'}
      action={action}
      onClose={onClose}
      onSubmit={submit}
    >
      <TextField label="Name" placeholder="CI" required {...form.field('name')} />
      <FieldGroup label="Scopes" name="scopes">
        {Object.entries(SCOPES).map(([scope, hint]) => (
          <Checkbox
            key={scope}
            label={scope}
            hint={hint}
            value={scopes.includes(scope)}
            onChange={(on) =>
              form.set({ scopes: on ? [...scopes, scope] : scopes.filter((each) => each !== scope) })
            }
          />
        ))}
      </FieldGroup>
      <SelectField label="Expires" placeholder="Never" options={LIFETIMES} {...form.field('days')} />
    </FormDialog>
  );
}
