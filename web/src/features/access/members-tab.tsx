import { Ellipsis, UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Badge,
  Button,
  DataTable,
  FilterBar,
  humanize,
  Loaded,
  Menu,
  NoMatches,
  SearchFilter,
  Time,
  useFilter,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { InviteDialog, PendingInvitations } from './invitations.tsx';
import { ChangeRoleDialog, RemoveMemberDialog, type MemberDialogProps } from './member-dialogs.tsx';

const Members = graphql(`
  query Members($first: Int, $after: String, $search: String) {
    members(first: $first, after: $after, search: $search) {
      nodes {
        id
        role
        createdAt
        viewerCanManage
        user {
          id
          name
          email
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
    owners: members(role: OWNER) {
      totalCount
    }
  }
`);

export function MembersTab(): ReactNode {
  const viewer = useViewer();
  const search = useFilter('member');
  const paging = usePaging();
  const [inviting, setInviting] = useUrlState('invite');
  const [open, setOpen] = useState<{
    Dialog: typeof ChangeRoleDialog;
    member: MemberDialogProps['member'];
  }>();
  const [result] = useQuery({ query: Members, variables: { ...paging.variables, search: search.value } });

  function whyClosed({ viewerCanManage, role }: { viewerCanManage: boolean; role: string }): string | false {
    if (!viewerCanManage) return 'Only an owner can change an owner.';
    return role === 'OWNER' && result.data?.owners.totalCount === 1 && 'Make someone else an owner first.';
  }

  return (
    <>
      <FilterBar>
        <SearchFilter {...search} />
        <span className="grow" />
        <Button
          variant="primary"
          icon={UserPlus}
          closedBecause={viewer.lacks('org:manage')}
          onClick={() => setInviting('1')}
        >
          Invite a member
        </Button>
      </FilterBar>
      <Loaded result={result}>
        {({ members }) => (
          <DataTable
            label="Members"
            rows={members}
            paging={paging}
            empty={<NoMatches />}
            columns={[
              {
                header: 'Name',
                cell: ({ user }) => (
                  <>
                    {user.name} {user.id === viewer.user.id && <Badge>You</Badge>}
                  </>
                ),
              },
              { header: 'Email', cell: ({ user }) => user.email },
              { header: 'Role', width: 100, cell: ({ role }) => humanize(role) },
              {
                header: 'Joined',
                width: 110,
                hideBelow: 900,
                cell: ({ createdAt }) => <Time at={createdAt} />,
              },
              viewer.can('org:manage') && {
                header: '',
                width: 56,
                align: 'right',
                cell: (member) => (
                  <Menu
                    trigger={
                      <Button
                        size="small"
                        variant="ghost"
                        icon={Ellipsis}
                        aria-label={`Manage ${member.user.name}`}
                      />
                    }
                    items={[
                      {
                        label: 'Change role',
                        closedBecause: whyClosed(member),
                        onSelect: () => setOpen({ Dialog: ChangeRoleDialog, member }),
                      },
                      {
                        label: 'Remove',
                        closedBecause: whyClosed(member),
                        onSelect: () => setOpen({ Dialog: RemoveMemberDialog, member }),
                      },
                    ]}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {viewer.can('org:manage') && <PendingInvitations />}
      {viewer.can('org:manage') && inviting && <InviteDialog onClose={() => setInviting(null)} />}
      {open && <open.Dialog member={open.member} onClose={() => setOpen(undefined)} />}
    </>
  );
}
