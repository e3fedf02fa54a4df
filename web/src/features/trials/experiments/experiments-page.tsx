import { Columns3, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../../app/graphql.ts';
import { useViewer } from '../../../app/viewer.tsx';
import {
  Button,
  Empty,
  formatPercent,
  Money,
  Page,
  SearchTable,
  StateBadge,
  Time,
} from '../../../ui/index.ts';

const ExperimentsQuery = graphql(`
  query Experiments($first: Int, $after: String, $search: String) {
    rows: experiments(first: $first, after: $after, search: $search) {
      nodes {
        id
        name
        run {
          status
          costUsd
          createdAt
        }
        columns {
          totals {
            attackSuccessRate {
              value
            }
            utility {
              value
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

const inTurn = (rates: ({ value: number } | null)[]): string =>
  rates.map((rate) => (rate ? formatPercent(rate.value) : '–')).join(' → ');

export default function ExperimentsPage(): ReactNode {
  const { lacks } = useViewer();
  const create = (
    <Button variant="primary" icon={Plus} closedBecause={lacks('red_team:run')} to="/experiments/new">
      New experiment
    </Button>
  );
  return (
    <Page title="Experiments" actions={create}>
      <SearchTable
        label="Experiments"
        query={ExperimentsQuery}
        rowTo={({ id }) => `/experiments/${id}`}
        empty={
          <Empty icon={Columns3} title="No experiments yet" action={create}>
            An experiment runs the same attacks and benign requests against several versions of a target, to
            show which is safer and what that costs in usefulness.
          </Empty>
        }
        columns={[
          { header: 'Name', cell: ({ name }) => name },
          { header: 'Status', width: 120, cell: ({ run }) => <StateBadge state={run.status} /> },
          {
            header: 'Attack success',
            width: '18%',
            cell: ({ columns }) => inTurn(columns.map(({ totals }) => totals.attackSuccessRate)),
          },
          {
            header: 'Utility',
            width: '18%',
            cell: ({ columns }) => inTurn(columns.map(({ totals }) => totals.utility)),
          },
          {
            header: 'Cost',
            width: 90,
            align: 'right',
            hideBelow: 900,
            cell: ({ run }) => <Money usd={run.costUsd} />,
          },
          {
            header: 'Started',
            width: 100,
            hideBelow: 900,
            cell: ({ run }) => <Time at={run.createdAt} />,
          },
        ]}
      />
    </Page>
  );
}
