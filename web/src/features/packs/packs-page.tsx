import { Package, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Empty, formatCount, Page, SearchTable, StateBadge, Time } from '../../ui/index.ts';
import { versionPath } from './vocabulary.ts';

const PacksQuery = graphql(`
  query RiskPacks($first: Int, $after: String, $search: String) {
    rows: riskPacks(first: $first, after: $after, search: $search) {
      nodes {
        id
        name
        description
        latestVersion {
          id
          number
          state
          createdAt
          counts {
            total
            proposed
          }
        }
        approvedVersion {
          number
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

export default function PacksPage(): ReactNode {
  const { lacks } = useViewer();
  const create = (
    <Button variant="primary" icon={Plus} to="/packs/new" closedBecause={lacks('red_team:run')}>
      New risk pack
    </Button>
  );
  const empty = (
    <Empty icon={Package} title="No risk packs yet" action={create}>
      A pack is a reviewed set of attacks. Start with a built-in one, or bring a file from a spreadsheet,
      promptfoo, garak or PyRIT.
    </Empty>
  );
  return (
    <Page title="Packs" actions={create}>
      <SearchTable
        label="Risk packs"
        query={PacksQuery}
        rowTo={(pack) => versionPath({ id: pack.latestVersion.id, pack })}
        empty={empty}
        columns={[
          { header: 'Name', cell: ({ name }) => name },
          {
            header: 'Description',
            hideBelow: 900,
            cell: ({ description }) => <span className="muted">{description}</span>,
          },
          {
            header: 'Latest version',
            width: 150,
            cell: ({ latestVersion: { number, state } }) => (
              <>
                v{number} <StateBadge state={state} />
              </>
            ),
          },
          {
            header: 'Cases',
            width: 70,
            align: 'right',
            cell: ({ latestVersion }) => formatCount(latestVersion.counts.total),
          },
          {
            header: 'To review',
            width: 90,
            align: 'right',
            cell: ({ latestVersion: { state, counts } }) =>
              state === 'DRAFT' ? formatCount(counts.proposed) : '–',
          },
          {
            header: 'Ready to run',
            width: 110,
            cell: ({ approvedVersion }) =>
              approvedVersion ? `v${approvedVersion.number}` : <span className="muted">Not yet</span>,
          },
          {
            header: 'Changed',
            width: 100,
            hideBelow: 900,
            cell: ({ latestVersion }) => <Time at={latestVersion.createdAt} />,
          },
        ]}
      />
    </Page>
  );
}
