import { ListChecks, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  Empty,
  formatCount,
  Page,
  SearchTable,
  Tabs,
  Time,
  useUrlPatch,
  useUrlState,
} from '../../ui/index.ts';
import { versionName } from '../artifacts/target-version.ts';
import { NewEvaluationDialog } from './evaluation-dialog.tsx';
import { GateBadge, GateStateFields } from './gate-badge.tsx';
import { PolicyList } from './policy-list.tsx';
import { PolicyDialog } from './policy-dialog.tsx';

const EvaluationsQuery = graphql(
  `
    query Evaluations($first: Int, $after: String, $search: String) {
      rows: evaluations(first: $first, after: $after, search: $search) {
        nodes {
          id
          name
          goldenCaseCount
          datasetVersion {
            entryCount
          }
          policyVersion {
            number
            policy {
              name
            }
          }
          latestGate {
            ...GateState
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  `,
  [GateStateFields],
);

function EvaluationList({ create }: { create: ReactNode }): ReactNode {
  const none = (
    <Empty icon={ListChecks} title="No evaluations yet" action={create}>
      An evaluation gates a release. It runs a dataset and the findings that you have fixed, and a policy
      decides.
    </Empty>
  );
  return (
    <SearchTable
      label="Evaluations"
      query={EvaluationsQuery}
      rowTo={({ id }) => `/evaluations/${id}`}
      empty={none}
      columns={[
        { header: 'Name', cell: ({ name }) => name },
        {
          header: 'Entries',
          width: 80,
          align: 'right',
          cell: ({ datasetVersion }) => formatCount(datasetVersion?.entryCount ?? 0),
        },
        {
          header: 'Golden cases',
          width: 110,
          align: 'right',
          cell: ({ goldenCaseCount }) => formatCount(goldenCaseCount),
        },
        {
          header: 'Policy',
          hideBelow: 900,
          cell: ({ policyVersion: version }) =>
            version ? (
              `${version.policy.name} v${version.number}`
            ) : (
              <span className="muted">Every case passes</span>
            ),
        },
        {
          header: 'Latest gate',
          cell: ({ latestGate: gate }) =>
            gate ? (
              <>
                <GateBadge gate={gate} />{' '}
                <span className="muted">
                  {versionName(gate.targetVersion)} · <Time at={gate.run.createdAt} />
                </span>
              </>
            ) : (
              <span className="muted">Never run</span>
            ),
        },
      ]}
    />
  );
}

export default function EvaluationsPage(): ReactNode {
  const closedBecause = useViewer().lacks('red_team:run');
  const [tab] = useUrlState('tab');
  const [creating, setCreating] = useUrlState('new');
  const [datasetId] = useUrlState('dataset');
  const patch = useUrlPatch();
  const close = (): void => patch({ new: null, dataset: null });
  const kind = tab === 'policies' ? 'policy' : 'evaluation';
  const create = (
    <Button variant="primary" icon={Plus} closedBecause={closedBecause} onClick={() => setCreating(kind)}>
      New {kind}
    </Button>
  );
  return (
    <Page title="Evaluations" actions={create}>
      <Tabs
        tabs={[
          { id: 'evaluations', label: 'Evaluations', content: <EvaluationList create={create} /> },
          { id: 'policies', label: 'Policies', content: <PolicyList create={create} /> },
        ]}
      />
      {creating === 'evaluation' && <NewEvaluationDialog datasetId={datasetId} onClose={close} />}
      {creating === 'policy' && <PolicyDialog onClose={close} />}
    </Page>
  );
}
