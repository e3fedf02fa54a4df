import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { SelectField, type Bound } from '../../ui/index.ts';

const MembersQuery = graphql(`
  query CampaignOwners {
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

/** The empty value leaves the owner as it is: the current one, or for a new campaign its author. */
export function OwnerField({ current, ...field }: Bound<string> & { current?: string }): ReactNode {
  const { user } = useViewer();
  const members = useQuery({ query: MembersQuery })[0].data?.members.nodes ?? [];
  if (members.length < 2) return null;
  return (
    <SelectField
      label="Owner"
      placeholder={current ? `${current}, as before` : `${user.name} (you)`}
      options={members
        .filter((member) => current ?? member.user.id !== user.id)
        .map(({ user: { id, name } }) => ({ value: id, label: name }))}
      hint="High and critical findings start with this person."
      {...field}
    />
  );
}
