import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Badge, Button, humanize, Page, SearchTable, useUrlState } from '../../ui/index.ts';
import { ScorerDialog } from './scorer-dialog.tsx';

const ScorersQuery = graphql(`
  query ScorersPage($first: Int, $after: String, $search: String) {
    rows: scorers(first: $first, after: $after, search: $search) {
      nodes {
        id
        name
        description
        builtIn
        latestVersion {
          number
          type
          createdBy {
            name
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

export default function ScorersPage(): ReactNode {
  const closed = useViewer().lacks('red_team:run');
  const [creating, setCreating] = useUrlState('new');
  return (
    <Page
      title="Scorers"
      description="A campaign applies its scorers to every attack, beside each case’s own indicators."
      actions={
        <Button variant="primary" icon={Plus} closedBecause={closed} onClick={() => setCreating('1')}>
          New scorer
        </Button>
      }
    >
      <SearchTable
        label="Scorers"
        query={ScorersQuery}
        rowTo={({ id }) => `/scorers/${id}`}
        columns={[
          { header: 'Name', width: 210, link: true, cell: ({ name }) => name },
          {
            header: 'Type',
            width: 90,
            cell: ({ latestVersion }) => <Badge>{humanize(latestVersion.type)}</Badge>,
          },
          {
            header: 'Description',
            cell: ({ description }) => <span className="muted">{description}</span>,
          },
          {
            header: 'Author',
            width: 130,
            hideBelow: 900,
            cell: ({ builtIn, latestVersion }) => (builtIn ? 'Built in' : latestVersion.createdBy.name),
          },
          {
            header: 'Version',
            width: 70,
            align: 'right',
            cell: ({ latestVersion }) => `v${latestVersion.number}`,
          },
        ]}
      />
      {creating && !closed && <ScorerDialog onClose={() => setCreating(null)} />}
    </Page>
  );
}
