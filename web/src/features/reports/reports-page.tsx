import { FileBadge } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Button,
  DataTable,
  Empty,
  FilterBar,
  InertLine,
  Loaded,
  NoMatches,
  optionsOf,
  Page,
  SelectFilter,
  SeverityBadge,
  StateBadge,
  Time,
  useFilter,
  usePaging,
} from '../../ui/index.ts';

const ReportsQuery = graphql(`
  query Reports($status: ReportStatus, $first: Int, $after: String) {
    reports(status: $status, first: $first, after: $after) {
      nodes {
        id
        audience
        status
        createdAt
        expiresAt
        signedBy {
          name
        }
        finding {
          caseKey
          severity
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

const STATUSES = ['ACTIVE', 'EXPIRED', 'REVOKED'] as const;

export default function ReportsPage(): ReactNode {
  const status = useFilter('status', STATUSES);
  const paging = usePaging();
  const [result] = useQuery({
    query: ReportsQuery,
    variables: { status: status.value, ...paging.variables },
  });
  return (
    <Page title="Reports">
      <FilterBar>
        <SelectFilter label="Status" options={optionsOf(STATUSES)} {...status} />
      </FilterBar>
      <Loaded result={result}>
        {({ reports }) => (
          <DataTable
            label="Reports"
            rows={reports}
            paging={paging}
            rowTo={({ id }) => `/reports/${id}`}
            empty={
              status.value ? (
                <NoMatches />
              ) : (
                <Empty
                  icon={FileBadge}
                  title="No signed reports yet"
                  action={<Button to="/findings">Go to findings</Button>}
                >
                  Prove the fix on a finding’s page, then sign a report that anyone can check without an
                  account.
                </Empty>
              )
            }
            columns={[
              {
                header: 'Severity',
                width: 84,
                cell: ({ finding }) => <SeverityBadge severity={finding.severity} />,
              },
              { header: 'Finding', cell: ({ finding }) => <InertLine text={finding.caseKey} /> },
              { header: 'Audience', cell: ({ audience }) => <InertLine text={audience} /> },
              { header: 'Status', width: 110, cell: (report) => <StateBadge state={report.status} /> },
              { header: 'Signed by', width: 150, hideBelow: 900, cell: ({ signedBy }) => signedBy.name },
              { header: 'Signed', width: 90, cell: ({ createdAt }) => <Time at={createdAt} /> },
              {
                header: 'Expires',
                width: 90,
                cell: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : 'Never'),
              },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
