import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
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
  Page,
  SearchFilter,
  useFilter,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { ScorerDialog } from './scorer-dialog.tsx';

const ScorersQuery = graphql(`
  query ScorersPage($first: Int, $after: String, $search: String) {
    scorers(first: $first, after: $after, search: $search) {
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
  const search = useFilter('q');
  const paging = usePaging();
  const [creating, setCreating] = useUrlState('new');
  const [result] = useQuery({
    query: ScorersQuery,
    variables: { ...paging.variables, search: search.value },
  });
  return (
    <Page
      title="Scorers"
      actions={
        <Button variant="primary" icon={Plus} closedBecause={closed} onClick={() => setCreating('1')}>
          New scorer
        </Button>
      }
    >
      <FilterBar
        end={
          <span className="muted">
            A campaign applies its scorers to every attack, beside each case’s own indicators.
          </span>
        }
      >
        <SearchFilter {...search} label="Search scorers" />
      </FilterBar>
      <Loaded result={result}>
        {({ scorers }) => (
          <DataTable
            label="Scorers"
            rows={scorers}
            paging={paging}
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
                secondary: true,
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
        )}
      </Loaded>
      {creating && !closed && <ScorerDialog onClose={() => setCreating(null)} />}
    </Page>
  );
}
