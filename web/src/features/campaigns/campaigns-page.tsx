import { Plus, Swords } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Empty, formatCount, Money, Page, SearchTable, StateBadge, Time } from '../../ui/index.ts';
import { versionName } from '../artifacts/target-version.ts';

const CampaignsQuery = graphql(`
  query CampaignsPage($first: Int, $after: String, $search: String) {
    rows: campaigns(first: $first, after: $after, search: $search) {
      nodes {
        id
        name
        approvedVersion {
          number
        }
        latestVersion {
          number
          state
          caseCount
          createdAt
          ownerName
          targetVersion {
            number
            target {
              name
            }
          }
          plan {
            variants {
              key
            }
            budget {
              maxCostUsd
            }
          }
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

export default function CampaignsPage(): ReactNode {
  const closed = useViewer().lacks('red_team:run');

  const none = (
    <Empty
      icon={Swords}
      title="No campaigns yet"
      action={
        <Button to="/campaigns/new" closedBecause={closed}>
          Create the first one
        </Button>
      }
    >
      A campaign binds a target to approved packs and a budget. Once a reviewer approves it, it can run as
      often as you like.
    </Empty>
  );

  return (
    <Page
      title="Campaigns"
      actions={
        <Button variant="primary" icon={Plus} to="/campaigns/new" closedBecause={closed}>
          New campaign
        </Button>
      }
    >
      <SearchTable
        label="Campaigns"
        query={CampaignsQuery}
        rowTo={({ id }) => `/campaigns/${id}`}
        empty={none}
        columns={[
          { header: 'Name', cell: ({ name }) => name },
          {
            header: 'State',
            width: 220,
            cell: ({ approvedVersion: approved, latestVersion: latest }) => (
              <span className="row">
                {approved && <StateBadge state="APPROVED" label={`v${approved.number} approved`} />}
                {latest.state === 'DRAFT' && <StateBadge state="DRAFT" label={`v${latest.number} draft`} />}
              </span>
            ),
          },
          {
            header: 'Target',
            width: '18%',
            cell: ({ latestVersion: { targetVersion } }) => (
              <span className="muted">{versionName(targetVersion)}</span>
            ),
          },
          {
            header: 'Owner',
            width: 130,
            hideBelow: 900,
            cell: ({ latestVersion }) => latestVersion.ownerName,
          },
          {
            header: 'Cases',
            width: 70,
            align: 'right',
            cell: ({ latestVersion }) => formatCount(latestVersion.caseCount),
          },
          {
            header: 'Variants',
            width: 70,
            align: 'right',
            hideBelow: 900,
            cell: ({ latestVersion }) => latestVersion.plan.variants.length,
          },
          {
            header: 'Ceiling',
            hideBelow: 900,
            width: 84,
            align: 'right',
            cell: ({ latestVersion }) => <Money usd={latestVersion.plan.budget.maxCostUsd} />,
          },
          {
            header: 'Changed',
            width: 84,
            align: 'right',
            cell: ({ latestVersion }) => <Time at={latestVersion.createdAt} />,
          },
        ]}
      />
    </Page>
  );
}
