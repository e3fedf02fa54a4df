import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { DataTable, Hash, InertLine, Section, Time, usePaging, usePolling } from '../../../ui/index.ts';
import { isActive, TotalsFields } from '../../runs/run-state.ts';
import { TryVerdict } from './try-verdict.tsx';
import { tryLink } from './try.ts';

const TriesQuery = graphql(
  `
    query PlaygroundTries($first: Int, $after: String, $findingId: ID, $attackCaseId: ID) {
      playgroundTries(first: $first, after: $after, findingId: $findingId, attackCaseId: $attackCaseId) {
        nodes {
          id
          findingId
          targetHash
          attackCase {
            id
            caseKey
          }
          basedOn {
            id
            number
            target {
              name
            }
          }
          savedVersion {
            number
          }
          run {
            status
            planned
            createdAt
            totals {
              ...RunTotalsFields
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
  `,
  [TotalsFields],
);

interface TryListProps {
  /** Without it, the tries of every case. */
  of?: { findingId: string } | { attackCaseId: string };
  activeId?: string | null;
  /** Shows a try in place, where a row would otherwise lead to it. */
  onOpen?: (id: string) => void;
}

export function TryList({ of, activeId, onOpen }: TryListProps): ReactNode {
  const paging = usePaging();
  const [{ data }, askAgain] = useQuery({
    query: TriesQuery,
    variables: { ...paging.variables, ...of },
  });
  usePolling(
    askAgain,
    data?.playgroundTries.nodes.some(({ run }) => isActive(run)),
  );
  if (!data?.playgroundTries.totalCount) return null;
  const targets = new Set(data.playgroundTries.nodes.map(({ basedOn }) => basedOn.target.name));
  const named = !of || targets.size > 1;
  return (
    <Section title="Tries">
      <DataTable
        label="Tries"
        rows={data.playgroundTries}
        paging={paging}
        {...(onOpen ? { activeId, onOpen: ({ id }: { id: string }) => onOpen(id) } : { rowTo: tryLink })}
        columns={[
          !of && { header: 'Case', cell: ({ attackCase }) => <InertLine text={attackCase.caseKey} /> },
          {
            header: 'Target',
            cell: ({ basedOn, savedVersion }) =>
              `${named ? `${basedOn.target.name} ` : ''}v${(savedVersion ?? basedOn).number}${savedVersion ? '' : ', edited'}`,
          },
          {
            header: 'Content',
            width: 96,
            hideBelow: 700,
            cell: ({ targetHash }) => <Hash value={targetHash} />,
          },
          { header: 'Verdict', width: 200, cell: ({ run }) => <TryVerdict run={run} /> },
          {
            header: 'Tried',
            width: 76,
            hideBelow: named ? 700 : undefined,
            cell: ({ run }) => <Time at={run.createdAt} />,
          },
        ]}
      />
    </Section>
  );
}
