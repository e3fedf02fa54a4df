import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Button,
  DataTable,
  Empty,
  humanize,
  InertLine,
  Loaded,
  SeverityBadge,
  Time,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { GoldenCasePanel, GoldenStateBadge } from './golden-case-panel.tsx';

const GoldenCasesQuery = graphql(`
  query GoldenCases($evaluationId: ID, $first: Int, $after: String) {
    goldenCases(evaluationId: $evaluationId, first: $first, after: $after) {
      nodes {
        id
        state
        promotedAt
        finding {
          caseKey
          category
          severity
          variant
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

export function GoldenCases({ evaluationId }: { evaluationId: string }): ReactNode {
  const paging = usePaging();
  const [openId, setOpenId] = useUrlState('case');
  const [result] = useQuery({ query: GoldenCasesQuery, variables: { ...paging.variables, evaluationId } });
  return (
    <>
      <Loaded result={result}>
        {({ goldenCases }) => (
          <DataTable
            label="Golden cases"
            rows={goldenCases}
            paging={paging}
            activeId={openId}
            onOpen={({ id }) => setOpenId(id)}
            empty={
              <Empty
                icon={ShieldCheck}
                title="No golden cases yet"
                action={<Button to="/findings">Go to findings</Button>}
              >
                Promote a confirmed finding, and every later gate checks that its weakness has not come back.
              </Empty>
            }
            columns={[
              {
                header: 'Severity',
                width: 100,
                cell: ({ finding }) => <SeverityBadge severity={finding.severity} />,
              },
              { header: 'Case', cell: ({ finding }) => <InertLine text={finding.caseKey} /> },
              { header: 'Category', hideBelow: 900, cell: ({ finding }) => humanize(finding.category) },
              { header: 'Variant', width: 130, hideBelow: 700, cell: ({ finding }) => finding.variant },
              { header: 'State', width: 120, cell: ({ state }) => <GoldenStateBadge state={state} /> },
              {
                header: 'Promoted',
                width: 100,
                hideBelow: 900,
                cell: ({ promotedAt }) => <Time at={promotedAt} />,
              },
            ]}
          />
        )}
      </Loaded>
      {openId && <GoldenCasePanel id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
