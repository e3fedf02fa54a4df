import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, FormDialog, ListField, TextField, useAction, useForm } from '../../ui/index.ts';
import { RoutePicker, type RouteChoice } from './route-picker.tsx';

export const ProfileFields = graphql(`
  fragment ProfileFields on RoutingProfile {
    id
    name
    createdAt
    models {
      connectionId
      model
      connection {
        name
      }
    }
  }
`);
const SaveProfile = graphql(`
  mutation SaveRoutingProfile($input: SaveRoutingProfileInput!) {
    saveRoutingProfile(input: $input) {
      id
    }
  }
`);
const ArchiveProfile = graphql(`
  mutation ArchiveRoutingProfile($id: ID!) {
    archiveRoutingProfile(input: { id: $id }) {
      id
    }
  }
`);

export function ProfileForm({
  profile,
  onClose,
}: {
  profile?: ResultOf<typeof ProfileFields>;
  onClose: () => void;
}): ReactNode {
  const closedBecause = useViewer().lacks('org:manage');
  const form = useForm<{ name: string; models: (RouteChoice | null)[] }>({
    name: profile?.name ?? '',
    models: profile?.models ?? [null, null],
  });
  const save = useAction(SaveProfile, { done: 'Routing profile saved' });
  const archive = useAction(ArchiveProfile, { done: 'Routing profile archived', toastFailure: true });
  const models = form.values.models.map((each) => ({
    connectionId: each?.connectionId ?? '',
    model: each?.model ?? '',
  }));
  const archiveButton = profile && (
    <Button
      closedBecause={closedBecause}
      pending={archive.pending}
      onClick={() => void archive.run({ id: profile.id }).then((done) => done && onClose())}
    >
      Archive
    </Button>
  );
  return (
    <FormDialog
      title={profile ? `Edit ${profile.name}` : 'New routing profile'}
      description="A call goes to the first model, and to the next when one has failed after its retries. Campaign versions keep the models that they froze."
      submitLabel="Save"
      action={save}
      closedBecause={closedBecause}
      footer={archiveButton}
      onSubmit={async () =>
        (await save.run({ input: { id: profile?.id, name: form.values.name, models } })) && onClose()
      }
      onClose={onClose}
    >
      <TextField label="Name" required {...form.field('name')} />
      <ListField
        label="Models, in order"
        noun="fallback"
        min={1}
        create={() => null}
        {...form.field('models')}
      >
        {(value, onChange, index) => (
          <RoutePicker
            label={index === 0 ? 'First model' : `Fallback ${index}`}
            hideLabel
            modelsOnly
            value={value}
            onChange={onChange}
          />
        )}
      </ListField>
    </FormDialog>
  );
}
