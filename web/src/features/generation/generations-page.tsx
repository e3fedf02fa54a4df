import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  DataTable,
  Empty,
  FilterBar,
  humanize,
  Loaded,
  Money,
  NoMatches,
  optionsOf,
  Page,
  SelectFilter,
  StateBadge,
  Time,
  useFilter,
  usePaging,
} from '../../ui/index.ts';

const STATUSES = ['QUEUED', 'RUNNING', 'COMPLETED', 'PARTIAL_FAILURE', 'FAILED'] as const;

const GenerationsQuery = graphql(`
  query GenerationsPage($first: Int, $after: String, $status: GenerationStatus) {
    generations(first: $first, after: $after, status: $status) {
      nodes {
        id
        status
        model
        categories
        createdAt
        createdBy {
          name
        }
        usage {
          costUsd
        }
        candidates {
          id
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

export default function GenerationsPage(): ReactNode {
  const status = useFilter('status', STATUSES);
  const paging = usePaging();
  const [result] = useQuery({
    query: GenerationsQuery,
    variables: { ...paging.variables, status: status.value },
  });
  const create = (
    <Button
      variant="primary"
      icon={Sparkles}
      to="/generations/new"
      closedBecause={useViewer().lacks('red_team:run')}
    >
      Generate cases
    </Button>
  );
  const empty = (
    <Empty icon={Sparkles} title="Nothing generated yet" action={create}>
      A model of your own proposes attacks for your product, within limits that you set. You choose which of
      them join a dataset or a pack.
    </Empty>
  );
  return (
    <Page title="Generations" actions={create}>
      <FilterBar>
        <SelectFilter label="Status" options={optionsOf(STATUSES)} {...status} />
      </FilterBar>
      <Loaded result={result}>
        {({ generations }) => (
          <DataTable
            label="Generations"
            rows={generations}
            paging={paging}
            rowTo={({ id }) => `/generations/${id}`}
            empty={status.value ? <NoMatches /> : empty}
            columns={[
              { header: 'Categories', cell: ({ categories }) => categories.map(humanize).join(', ') },
              { header: 'Status', width: 140, cell: (row) => <StateBadge state={row.status} /> },
              { header: 'Model', width: 160, cell: ({ model }) => model },
              { header: 'By', width: 130, hideBelow: 900, cell: ({ createdBy }) => createdBy.name },
              {
                header: 'Candidates',
                width: 100,
                align: 'right',
                cell: ({ candidates }) => candidates.length,
              },
              {
                header: 'Cost',
                width: 90,
                align: 'right',
                cell: ({ usage }) => <Money usd={usage.costUsd} />,
              },
              {
                header: 'Started',
                width: 100,
                align: 'right',
                cell: ({ createdAt }) => <Time at={createdAt} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
