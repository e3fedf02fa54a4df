import { Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { DataTable, Empty, Loaded, Time, usePaging, useUrlState } from '../../ui/index.ts';
import { ProfileFields, ProfileForm } from './profile-form.tsx';

const ProfilesQuery = graphql(
  `
    query RoutingProfiles($first: Int, $after: String) {
      routingProfiles(first: $first, after: $after) {
        nodes {
          ...ProfileFields
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  `,
  [ProfileFields],
);

export function ProfileList({ create }: { create: ReactNode }): ReactNode {
  const paging = usePaging();
  const [openId, setOpenId] = useUrlState('profile');
  const [creating, setCreating] = useUrlState('new');
  const [result] = useQuery({ query: ProfilesQuery, variables: paging.variables });
  const open = result.data?.routingProfiles.nodes.find(({ id }) => id === openId);
  return (
    <Loaded result={result}>
      {({ routingProfiles }) => (
        <>
          <DataTable
            label="Routing profiles"
            rows={routingProfiles}
            paging={paging}
            rowTo={({ id }) => `/connections?tab=profiles&profile=${id}`}
            empty={
              <Empty icon={Route} title="No routing profiles" action={create}>
                A profile lists models in order, so that a run can fall back when one is down. The ledger
                records which one answered.
              </Empty>
            }
            columns={[
              { header: 'Name', cell: ({ name }) => name },
              {
                header: 'Models, in order',
                cell: ({ models }) =>
                  models.map(({ model, connection }) => `${model} (${connection.name})`).join(' → '),
              },
              {
                header: 'Created',
                width: 110,
                hideBelow: 900,
                cell: ({ createdAt }) => <Time at={createdAt} />,
              },
            ]}
          />
          {open && <ProfileForm profile={open} onClose={() => setOpenId(null)} />}
          {creating && <ProfileForm onClose={() => setCreating(null)} />}
        </>
      )}
    </Loaded>
  );
}
