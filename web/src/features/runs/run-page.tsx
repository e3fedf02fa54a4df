import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { Slot } from '../../app/slot.tsx';
import {
  DescriptionList,
  formatCount,
  formatDateTime,
  Hash,
  humanize,
  Loaded,
  Page,
  StateBadge,
  Tabs,
  Time,
} from '../../ui/index.ts';
import { targetLink } from '../artifacts/target-version.ts';
import { campaignLink } from '../campaigns/campaign-version.ts';
import { PlanFields } from '../campaigns/plan.ts';
import { Binding, planItems } from '../campaigns/snapshot.tsx';
import { ExportMenu } from './export/export-menu.tsx';
import { LatestHits } from './latest-hits.tsx';
import { Results } from './results.tsx';
import { RunActions } from './run-actions.tsx';
import { RunBreakdown } from './run-breakdown.tsx';
import { RunFindings } from './run-findings.tsx';
import { RunSummary } from './run-progress.tsx';
import { isActive, RunStateFields, stateOf } from './run-state.ts';
import './runs.css';
import { RunnableVersionFields } from './start-run-dialog.tsx';
import { useLiveRun } from './use-live-run.ts';

const RunQuery = graphql(
  `
    query RunPage($id: ID!) {
      run(id: $id) {
        ...RunStateFields
        purpose
        planHash
        plannedCalls
        createdAt
        startedBy {
          name
          keyName
        }
        baseline {
          id
          createdAt
        }
        campaign {
          name
          approvedVersion {
            ...RunnableVersionFields
          }
        }
        campaignVersion {
          id
          number
          state
          contentHash: snapshotHash
          campaign {
            id
            name
          }
        }
        frozen: plan {
          ...PlanFields
          targetVersions {
            id
            number
            contentHash
            target {
              id
              name
            }
          }
        }
        findings(first: 1) {
          totalCount
        }
      }
    }
  `,
  [RunStateFields, RunnableVersionFields, PlanFields],
);

type Run = ResultOf<typeof RunQuery>['run'];

function RunPlan({ run }: { run: Run }): ReactNode {
  const { campaignVersion: version, baseline, startedBy, frozen } = run;
  return (
    <DescriptionList
      items={[
        [
          'Campaign',
          version && <Binding name={version.campaign.name} to={campaignLink(version)} version={version} />,
        ],
        [
          'Target',
          frozen.targetVersions.map((target) => (
            <Binding key={target.id} name={target.target.name} to={targetLink(target)} version={target} />
          )),
        ],
        [
          'Baseline',
          baseline && (
            <Link to={`/runs/${baseline.id}`}>The run of {formatDateTime(baseline.createdAt)}</Link>
          ),
        ],
        ...planItems(frozen),
        ['Planned calls', formatCount(run.plannedCalls)],
        [
          'Started',
          `${formatDateTime(run.createdAt)}, by ${startedBy.name}${startedBy.keyName ? ` with the key “${startedBy.keyName}”` : ''}`,
        ],
        ['Sealed', run.sealedAt && formatDateTime(run.sealedAt)],
        ['Plan hash', <Hash value={run.planHash} />],
      ]}
    />
  );
}

function RunView({ run }: { run: Run }): ReactNode {
  const live = useLiveRun(run);
  const runId = run.id;
  const targets = run.frozen.targetVersions
    .map(({ target, number }) => `${target.name} v${number}`)
    .join(', ');
  return (
    <Page
      title={run.campaign?.name ?? `${humanize(run.purpose)} run`}
      crumbs={[{ label: 'Runs', to: '/runs' }]}
      badges={
        <>
          <StateBadge state={stateOf(live)} />
          <span className="muted truncate">
            {targets} · <Time at={run.createdAt} />
          </span>
        </>
      }
      actions={
        <>
          <ExportMenu run={live} />
          <Slot name="run.actions" props={{ runId }} />
          <RunActions
            run={live}
            approved={run.campaign?.approvedVersion}
            superseded={run.campaignVersion?.state === 'SUPERSEDED'}
          />
        </>
      }
    >
      <RunSummary run={live} />
      {isActive(live) && <LatestHits runId={runId} />}
      <Slot name="run.summary" props={{ runId }} />
      <Tabs
        tabs={[
          { id: 'results', label: 'Results', content: <Results runId={runId} /> },
          run.campaign && {
            id: 'findings',
            label: 'Findings',
            count: run.findings.totalCount,
            content: <RunFindings runId={runId} />,
          },
          { id: 'breakdown', label: 'Breakdown', content: <RunBreakdown runId={runId} /> },
          { id: 'plan', label: 'Plan', content: <RunPlan run={run} /> },
        ]}
      />
    </Page>
  );
}

export default function RunPage(): ReactNode {
  const { id = '' } = useParams();
  const [result] = useQuery({ query: RunQuery, variables: { id } });
  return <Loaded result={result}>{({ run }) => <RunView run={run} />}</Loaded>;
}
