import { KeyRound, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  DataTable,
  Empty,
  Loaded,
  RationaleDialog,
  Section,
  StateBadge,
  Time,
  useAction,
  usePaging,
} from '../../ui/index.ts';
import { KeysLink } from './downloads.tsx';

const KeysQuery = graphql(`
  query SigningKeys($first: Int, $after: String) {
    signingKeys(first: $first, after: $after) {
      nodes {
        id
        version
        createdAt
        retiredAt
        withdrawnAt
        viewerCanWithdraw
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
`);

const Rotate = graphql(`
  mutation RotateSigningKey($input: RotateSigningKeyInput!) {
    rotateSigningKey(input: $input) {
      id
    }
  }
`);

const Withdraw = graphql(`
  mutation WithdrawSigningKey($input: WithdrawSigningKeyInput!) {
    withdrawSigningKey(input: $input) {
      id
    }
  }
`);

function RotateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const action = useAction(Rotate, { done: 'Signing key rotated' });
  return (
    <RationaleDialog
      title="Rotate the signing key"
      description="Reports already signed can still be checked. A finding that is signed but not yet resolved will need a new report."
      submitLabel="Rotate"
      action={action}
      onSubmit={(rationale) => action.run({ input: { rationale } })}
      onClose={onClose}
    />
  );
}

function WithdrawDialog({
  id,
  version,
  onClose,
}: {
  id: string;
  version: number;
  onClose: () => void;
}): ReactNode {
  const action = useAction(Withdraw, { done: 'Signing key withdrawn' });
  return (
    <RationaleDialog
      title={`Withdraw version ${version}`}
      description="For a key that may have been stolen. It leaves the published key set, and every report that it signed is revoked."
      submitLabel="Withdraw for good"
      submitVariant="danger"
      action={action}
      onSubmit={(rationale) => action.run({ input: { keyId: id, rationale } })}
      onClose={onClose}
    />
  );
}

export default function KeysTab(): ReactNode {
  const { lacks, organization } = useViewer();
  const paging = usePaging();
  const [result] = useQuery({ query: KeysQuery, variables: paging.variables });
  const [rotating, setRotating] = useState(false);
  const [withdrawing, setWithdrawing] = useState<{ id: string; version: number } | null>(null);
  return (
    <Section
      title="Signing keys"
      description="Ed25519 keys that sign reports. Their public halves are at /.well-known/jwks.json."
      actions={
        <>
          <KeysLink organizationId={organization.id} />
          <Button icon={RefreshCw} closedBecause={lacks('org:manage')} onClick={() => setRotating(true)}>
            Rotate key
          </Button>
        </>
      }
    >
      <Loaded result={result}>
        {({ signingKeys }) => (
          <DataTable
            label="Signing keys"
            rows={signingKeys}
            paging={paging}
            empty={
              <Empty icon={KeyRound} title="No signing key yet">
                The first one is made when you sign a report.
              </Empty>
            }
            columns={[
              { header: 'Version', width: 80, cell: ({ version }) => version },
              { header: 'Key id', cell: ({ id }) => <span className="mono">{id}</span> },
              {
                header: 'State',
                width: 130,
                cell: ({ retiredAt, withdrawnAt }) =>
                  withdrawnAt ? (
                    <StateBadge state="REVOKED" label="Withdrawn" />
                  ) : retiredAt ? (
                    <StateBadge state="RETIRED" />
                  ) : (
                    <StateBadge state="ACTIVE" label="Current" />
                  ),
              },
              { header: 'Made', width: 90, cell: ({ createdAt }) => <Time at={createdAt} /> },
              { header: 'Retired', width: 90, cell: ({ retiredAt }) => <Time at={retiredAt} /> },
              {
                header: '',
                width: 110,
                align: 'right',
                cell: (key) =>
                  key.viewerCanWithdraw && (
                    <Button size="small" onClick={() => setWithdrawing(key)}>
                      Withdraw
                    </Button>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
      {rotating && <RotateDialog onClose={() => setRotating(false)} />}
      {withdrawing && <WithdrawDialog {...withdrawing} onClose={() => setWithdrawing(null)} />}
    </Section>
  );
}
