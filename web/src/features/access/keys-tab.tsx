import { KeyRound, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Badge,
  Button,
  Checkbox,
  DataTable,
  Empty,
  FilterBar,
  formatDateTime,
  FormDialog,
  Loaded,
  Time,
  useAction,
  useFilter,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { NewKey } from './new-key.tsx';

const Keys = graphql(`
  query ApiKeys($first: Int, $after: String, $includeRevoked: Boolean) {
    apiKeys(first: $first, after: $after, includeRevoked: $includeRevoked) {
      nodes {
        id
        name
        prefix
        scopes
        expiresAt
        lastUsedAt
        revokedAt
        createdBy {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
`);

const Revoke = graphql(`
  mutation RevokeApiKey($id: ID!) {
    revokeApiKey(input: { id: $id }) {
      id
    }
  }
`);

function RevokeKey({ id, name, onClose }: { id: string; name: string; onClose: () => void }): ReactNode {
  const action = useAction(Revoke, { done: 'Key revoked' });
  return (
    <FormDialog
      title={`Revoke ${name}?`}
      description="Whatever uses this key stops working at once. This cannot be undone."
      submitLabel="Revoke key"
      submitVariant="danger"
      action={action}
      onClose={onClose}
      onSubmit={() => action.run({ id })}
    />
  );
}

export function KeysTab(): ReactNode {
  const paging = usePaging();
  const revoked = useFilter('revoked');
  const [creating, setCreating] = useUrlState('new');
  const [revoking, setRevoking] = useState<{ id: string; name: string }>();
  const includeRevoked = revoked.value !== null;
  const [result] = useQuery({ query: Keys, variables: { ...paging.variables, includeRevoked } });
  return (
    <>
      <FilterBar>
        <Checkbox
          label="Show revoked"
          value={includeRevoked}
          onChange={(on) => revoked.onChange(on ? '1' : null)}
        />
        <span className="grow" />
        <Button variant="primary" icon={Plus} onClick={() => setCreating('1')}>
          New API key
        </Button>
      </FilterBar>
      <Loaded result={result}>
        {({ apiKeys }) => (
          <DataTable
            label="API keys"
            rows={apiKeys}
            paging={paging}
            empty={
              <Empty icon={KeyRound} title="No API keys yet">
                A key lets CI and scripts use this organization, with only the scopes that you choose.
              </Empty>
            }
            columns={[
              { header: 'Name', width: 150, cell: ({ name }) => name },
              {
                header: 'Key',
                width: 115,
                hideBelow: 900,
                cell: ({ prefix }) => <span className="mono">{prefix}…</span>,
              },
              {
                header: 'Scopes',
                cell: ({ scopes }) => scopes.map((scope) => scope.replace('red_team:', '')).join(', '),
              },
              { header: 'Acts as', width: 140, cell: ({ createdBy }) => createdBy.name },
              { header: 'Last used', width: 100, cell: ({ lastUsedAt }) => <Time at={lastUsedAt} /> },
              {
                header: 'Expires',
                width: 180,
                hideBelow: 900,
                cell: ({ expiresAt }) => (expiresAt ? formatDateTime(expiresAt) : 'Never'),
              },
              {
                header: '',
                width: 90,
                align: 'right',
                cell: ({ id, name, revokedAt }) =>
                  revokedAt ? (
                    <Badge>Revoked</Badge>
                  ) : (
                    <Button size="small" onClick={() => setRevoking({ id, name })}>
                      Revoke
                    </Button>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
      {creating && <NewKey onClose={() => setCreating(null)} />}
      {revoking && <RevokeKey {...revoking} onClose={() => setRevoking(undefined)} />}
    </>
  );
}
