import { Pencil, Play, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useSlotTabs } from '../../app/slot.tsx';
import { useViewer } from '../../app/viewer.tsx';
import {
  Badge,
  Button,
  Card,
  DescriptionList,
  Loaded,
  Notice,
  Page,
  Section,
  Split,
  StateBadge,
  Tabs,
  Time,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { versionName } from '../artifacts/target-version.ts';
import { VersionHistory } from '../artifacts/version-history.tsx';
import { RunsTable } from '../runs/runs-table.tsx';
import { StartRunDialog } from '../runs/start-run-dialog.tsx';
import { ApprovalDialog } from './approval-dialog.tsx';
import { campaignLink, CampaignVersionFields, type CampaignVersion } from './campaign-version.ts';
import { EstimateSummary, useVersionEstimate } from './estimate.tsx';
import { SnapshotDiff } from './snapshot-diff.tsx';
import { Snapshot } from './snapshot.tsx';
import { useCampaign, type CampaignData } from './use-campaign.ts';

const VersionsQuery = graphql(
  `
    query CampaignVersions($id: ID!, $first: Int, $after: String) {
      campaign(id: $id) {
        versions(first: $first, after: $after) {
          nodes {
            ...CampaignVersionFields
          }
          pageInfo {
            hasNextPage
            endCursor
          }
          totalCount
        }
      }
    }
  `,
  [CampaignVersionFields],
);

function Versions({ version }: { version: CampaignVersion }): ReactNode {
  const paging = usePaging(20);
  const [result] = useQuery({
    query: VersionsQuery,
    variables: { id: version.campaign.id, ...paging.variables },
  });
  return (
    <Loaded result={result}>
      {({ campaign }) => (
        <VersionHistory
          versions={campaign.versions}
          paging={paging}
          shownId={version.id}
          columns={[
            { header: 'State', width: 130, cell: ({ state }) => <StateBadge state={state} /> },
            {
              header: 'Target',
              cell: ({ targetVersion }) => versionName(targetVersion),
            },
          ]}
          diff={(before, after) => <SnapshotDiff before={before} after={after} />}
        />
      )}
    </Loaded>
  );
}

function Frozen({
  version,
  approved,
}: {
  version: CampaignVersion;
  approved: CampaignVersion | null;
}): ReactNode {
  const history = (
    <Card title={`Version ${version.number}`}>
      <DescriptionList
        items={[
          [
            'Drafted',
            <>
              {version.createdBy.name}, <Time at={version.createdAt} />
            </>,
          ],
          [
            'Approved',
            version.approvedBy ? (
              <>
                {version.approvedBy.name}, <Time at={version.approvedAt} />
              </>
            ) : (
              'Not yet'
            ),
          ],
          ['Rationale', version.approvalRationale],
        ]}
      />
    </Card>
  );
  return (
    <Split aside={history}>
      <Loaded result={useVersionEstimate(version.id)}>
        {({ campaignVersion }) => (
          <EstimateSummary estimate={campaignVersion.estimate} ceilingUsd={version.plan.budget.maxCostUsd} />
        )}
      </Loaded>
      {version.state === 'DRAFT' && approved && (
        <Section title={`Changes against the approved v${approved.number}`}>
          <SnapshotDiff before={approved} after={version} />
        </Section>
      )}
      <Snapshot version={version} />
    </Split>
  );
}

function CampaignView({ campaign, campaignVersion }: CampaignData): ReactNode {
  const { lacks } = useViewer();
  const [dialog, setDialog] = useUrlState('dialog');
  const moreTabs = useSlotTabs('campaign.tabs', { campaignId: campaign.id });
  const { latestVersion: latest, approvedVersion: approved } = campaign;
  const version = campaignVersion ?? latest;
  const isDraft = version.state === 'DRAFT';
  const cannotRun = lacks('red_team:run') ?? (!approved && 'A version has to be approved first.');
  const cannotApprove =
    lacks('red_team:approve') ??
    (!version.viewerCanApprove && 'This organization requires that someone other than the author approves.');
  const other = [approved, latest].find(
    (candidate) => candidate && candidate.id !== version.id && candidate.state !== 'SUPERSEDED',
  );
  const close = (): void => setDialog(null);

  return (
    <Page
      title={version.campaign.name}
      crumbs={[{ label: 'Campaigns', to: '/campaigns' }]}
      badges={
        <>
          <Badge>v{version.number}</Badge>
          <StateBadge state={version.state} />
        </>
      }
      description={version.campaign.description}
      actions={
        <>
          <Button
            icon={Pencil}
            to={`/campaigns/${campaign.id}/edit?version=${version.id}`}
            closedBecause={lacks('red_team:run')}
          >
            Edit
          </Button>
          <Button
            variant={isDraft ? 'secondary' : 'primary'}
            icon={Play}
            closedBecause={cannotRun}
            onClick={() => setDialog('run')}
          >
            {approved && approved.id !== version.id ? `Run v${approved.number}` : 'Run'}
          </Button>
          {isDraft && (
            <Button
              variant="primary"
              icon={Stamp}
              closedBecause={cannotApprove}
              onClick={() => setDialog('approve')}
            >
              Review and approve
            </Button>
          )}
        </>
      }
    >
      {(isDraft || other) && (
        <Notice
          action={
            other && (
              <Button size="small" to={campaignLink(other)}>
                Show v{other.number}
              </Button>
            )
          }
        >
          {isDraft && 'This draft cannot run until a reviewer approves it. '}
          {other &&
            (other.state === 'DRAFT'
              ? `Version ${other.number} is a draft that waits for approval.`
              : `Version ${other.number} is the approved one.`)}
        </Notice>
      )}
      <Tabs
        tabs={[
          { id: 'snapshot', label: 'Snapshot', content: <Frozen version={version} approved={approved} /> },
          { id: 'runs', label: 'Runs', content: <RunsTable campaignId={campaign.id} /> },
          {
            id: 'versions',
            label: 'Versions',
            count: latest.number,
            content: <Versions version={version} />,
          },
          ...moreTabs,
        ]}
      />
      {dialog === 'approve' && isDraft && !cannotApprove && (
        <ApprovalDialog version={version} approved={approved} onClose={close} />
      )}
      {dialog === 'run' && approved && !cannotRun && <StartRunDialog version={approved} onClose={close} />}
    </Page>
  );
}

export default function CampaignPage(): ReactNode {
  return <Loaded result={useCampaign()}>{(data) => <CampaignView {...data} />}</Loaded>;
}
