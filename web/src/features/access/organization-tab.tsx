import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Checkbox, Form, Loaded, MoneyField, TextField, useAction, useForm } from '../../ui/index.ts';
import './settings.css';

const Settings = graphql(`
  query OrganizationSettings {
    viewer {
      organization {
        name
        requireSeparateApprover
        monthlyCeilingUsd
      }
    }
  }
`);

const Update = graphql(`
  mutation UpdateOrganization($input: UpdateOrganizationInput!) {
    updateOrganization(input: $input) {
      id
    }
  }
`);

type Organization = NonNullable<ResultOf<typeof Settings>['viewer']>['organization'];

function SettingsForm({ name, requireSeparateApprover, monthlyCeilingUsd }: Organization): ReactNode {
  const closedBecause = useViewer().lacks('org:manage');
  const disabled = Boolean(closedBecause);
  const form = useForm({
    name,
    requireSeparateApprover,
    monthlyCeilingUsd: monthlyCeilingUsd?.replace(/(?<=\.\d\d+?)0+$/, '') ?? '',
  });
  const action = useAction(Update, { done: 'Settings saved' });
  const input = { ...form.values, monthlyCeilingUsd: form.values.monthlyCeilingUsd || null };
  return (
    <div className="settings-form">
      <Form
        action={action}
        submitLabel="Save settings"
        closedBecause={closedBecause}
        onSubmit={() => action.run({ input })}
      >
        <TextField label="Name" required disabled={disabled} {...form.field('name')} />
        <MoneyField
          label="Monthly spending ceiling"
          hint="For all model calls in a calendar month, on top of each run's own ceiling. Leave it empty for none."
          disabled={disabled}
          {...form.field('monthlyCeilingUsd')}
        />
        <Checkbox
          label="Require a separate approver"
          hint="Nobody approves what they wrote themselves. This also stops a scan from approving its own file."
          disabled={disabled}
          {...form.field('requireSeparateApprover')}
        />
      </Form>
    </div>
  );
}

export function OrganizationTab(): ReactNode {
  const [result] = useQuery({ query: Settings });
  return (
    <Loaded result={result}>{({ viewer }) => viewer && <SettingsForm {...viewer.organization} />}</Loaded>
  );
}
