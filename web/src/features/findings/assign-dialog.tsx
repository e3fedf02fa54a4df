import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { FormDialog, plural, SelectField, useAction, type Option } from '../../ui/index.ts';
import type { FindingRow } from './operations.ts';

const MembersQuery = graphql(`
  query FindingOwners {
    members(first: 1000) {
      nodes {
        user {
          id
          name
        }
      }
    }
  }
`);

const Assign = graphql(`
  mutation AssignFindings($input: AssignFindingsInput!) {
    assignFindings(input: $input) {
      id
    }
  }
`);

export function useMemberOptions(): Option[] {
  const members = useQuery({ query: MembersQuery })[0].data?.members.nodes ?? [];
  return members.map(({ user: { id, name } }) => ({ value: id, label: name }));
}

interface AssignDialogProps {
  findings: readonly Pick<FindingRow, 'id' | 'severity'>[];
  onDone?: () => void;
  onClose: () => void;
  children?: ReactNode;
}

export function AssignDialog({ findings, onDone, onClose, children }: AssignDialogProps): ReactNode {
  const [ownerId, setOwnerId] = useState(useViewer().user.id);
  const options = useMemberOptions();
  const action = useAction(Assign, { done: 'Owner changed' });
  const severe = findings.some(({ severity }) => severity === 'HIGH' || severity === 'CRITICAL');

  async function submit(): Promise<unknown> {
    const done = await action.run({
      input: { findingIds: findings.map(({ id }) => id), ownerId: ownerId || null },
    });
    if (done) onDone?.();
    return done;
  }

  return (
    <FormDialog
      title={`Assign ${plural(findings.length, 'finding')}`}
      submitLabel="Assign"
      action={action}
      onSubmit={submit}
      onClose={onClose}
    >
      {children}
      <SelectField
        label="Owner"
        name="ownerId"
        options={options}
        placeholder={severe ? undefined : 'Nobody'}
        hint={severe ? 'A high or critical finding always has an owner.' : undefined}
        value={ownerId}
        onChange={setOwnerId}
      />
    </FormDialog>
  );
}
