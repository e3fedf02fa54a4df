import { GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { useViewer } from '../../../app/viewer.tsx';
import {
  Button,
  formatDateTime,
  FormDialog,
  Loaded,
  plural,
  SelectField,
  useAction,
  useUrlState,
} from '../../../ui/index.ts';
import { isActive } from '../../runs/run-state.ts';

const RunFields = graphql(`
  fragment ComparableRunFields on Run {
    id
    status
    createdAt
    planned
    totals {
      done
      attackSucceeded
    }
    plan {
      targetVersions {
        number
      }
    }
  }
`);

const RunQuery = graphql(
  `
    query CompareAction($id: ID!) {
      run(id: $id) {
        ...ComparableRunFields
        campaign {
          id
        }
        baseline {
          id
        }
      }
    }
  `,
  [RunFields],
);

const OthersQuery = graphql(
  `
    query ComparableRuns($campaignId: ID!) {
      runs(campaignId: $campaignId, statuses: [COMPLETED, FAILED, CANCELLED], first: 200) {
        nodes {
          ...ComparableRunFields
        }
      }
    }
  `,
  [RunFields],
);

const Compare = graphql(`
  mutation CompareRunsDialog($input: CompareRunsInput!) {
    compareRuns(input: $input) {
      id
    }
  }
`);

type Run = ResultOf<typeof RunFields>;

const isWhole = ({ totals, planned }: Run): boolean => totals.done === planned;

interface DialogProps {
  run: ResultOf<typeof RunQuery>['run'];
  campaignId: string;
  onClose: () => void;
}

function CompareDialog({ run, campaignId, onClose }: DialogProps): ReactNode {
  const [result] = useQuery({ query: OthersQuery, variables: { campaignId } });
  const [chosenId, setChosenId] = useState(run.baseline?.id);
  const action = useAction(Compare);
  const navigate = useNavigate();
  const others = result.data?.runs.nodes.filter((each) => each.id !== run.id && isWhole(each)) ?? [];
  const isEarlier = ({ createdAt }: Run): boolean => createdAt <= run.createdAt;
  const other = others.find(({ id }) => id === chosenId) ?? others.find(isEarlier) ?? others[0];

  async function compare(): Promise<void> {
    if (!other) return;
    const [baseline, candidate] = isEarlier(other) ? [other, run] : [run, other];
    const data = await action.run({ input: { baselineRunId: baseline.id, candidateRunId: candidate.id } });
    if (!data) return;
    onClose();
    await navigate(`/comparisons/${data.compareRuns.id}`);
  }

  return (
    <FormDialog
      title="Compare with another run"
      description="The earlier run is the baseline. Both are sealed, so neither can be resumed afterwards."
      submitLabel="Compare"
      closedBecause={result.data && !other && 'The campaign has no other whole run yet.'}
      action={action}
      onSubmit={compare}
      onClose={onClose}
    >
      <Loaded result={result}>
        {() =>
          other && (
            <SelectField
              label="Other run"
              value={other.id}
              onChange={setChosenId}
              options={others.map(({ id, createdAt, totals, plan }) => ({
                value: id,
                label: `${formatDateTime(createdAt)} · target v${plan.targetVersions[0]?.number} · ${plural(totals.attackSucceeded, 'hit')}`,
              }))}
            />
          )
        }
      </Loaded>
    </FormDialog>
  );
}

export default function CompareAction({ runId }: { runId: string }): ReactNode {
  const forbidden = useViewer().lacks('red_team:run');
  const [dialog, setDialog] = useUrlState('dialog');
  const run = useQuery({ query: RunQuery, variables: { id: runId } })[0].data?.run;
  if (!run?.campaign || isActive(run)) return null;
  const closedBecause =
    forbidden ?? (!isWhole(run) && 'It has not attempted its whole plan. Resume it first.');
  return (
    <>
      <Button icon={GitCompareArrows} closedBecause={closedBecause} onClick={() => setDialog('compare')}>
        Compare
      </Button>
      {dialog === 'compare' && !closedBecause && (
        <CompareDialog run={run} campaignId={run.campaign.id} onClose={() => setDialog(null)} />
      )}
    </>
  );
}
