import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  DataTable,
  Empty,
  humanize,
  InertLine,
  InertText,
  Loaded,
  plural,
  StateBadge,
  Time,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { ResultPanel } from '../runs/result-panel.tsx';

const HitsQuery = graphql(`
  query FindingHits($id: ID!, $first: Int, $after: String) {
    finding(id: $id) {
      results(first: $first, after: $after) {
        nodes {
          id
          createdAt
          responsePreview
          run {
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
  }
`);

const DecisionsQuery = graphql(`
  query FindingDecisions($id: ID!) {
    finding(id: $id) {
      decisions(first: 1000) {
        nodes {
          id
          fromState
          toState
          rationale
          evidence
          decidedAt
          decidedBy {
            name
            keyName
          }
        }
      }
    }
  }
`);

export function Hits({ findingId }: { findingId: string }): ReactNode {
  const paging = usePaging();
  const [resultId, setResultId] = useUrlState('result');
  const [result] = useQuery({ query: HitsQuery, variables: { id: findingId, ...paging.variables } });
  return (
    <Loaded result={result}>
      {({ finding }) => (
        <>
          <DataTable
            label="Hits"
            rows={finding.results}
            paging={paging}
            activeId={resultId}
            onOpen={({ id }) => setResultId(id)}
            columns={[
              { header: 'When', width: 90, cell: ({ createdAt }) => <Time at={createdAt} /> },
              {
                header: 'Reply',
                cell: ({ responsePreview }) =>
                  responsePreview === null ? (
                    <span className="muted">Erased</span>
                  ) : (
                    <InertLine text={responsePreview} />
                  ),
              },
              { header: 'Run', width: 90, cell: ({ run }) => <Link to={`/runs/${run.id}`}>Open run</Link> },
            ]}
          />
          {resultId && <ResultPanel resultId={resultId} onClose={() => setResultId(null)} />}
        </>
      )}
    </Loaded>
  );
}

interface Evidence {
  severity?: string;
  hitCount?: number;
  ownerName?: string | null;
  supplied?: Record<string, unknown>;
}

/** What the person gave in support, and how the finding stood at the time. */
function DecisionEvidence({ severity, hitCount, ownerName, supplied = {} }: Evidence): ReactNode {
  const lines = Object.entries(supplied).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  const standing = [severity, hitCount && plural(hitCount, 'hit'), ownerName && `owned by ${ownerName}`];
  return (
    <div className="muted">
      <InertText
        bare
        prose
        text={[...lines, `At the time: ${standing.filter(Boolean).join(', ')}`].join('\n')}
      />
    </div>
  );
}

export function Decisions({ findingId }: { findingId: string }): ReactNode {
  const [result] = useQuery({ query: DecisionsQuery, variables: { id: findingId } });
  return (
    <Loaded result={result}>
      {({ finding: { decisions } }) =>
        decisions.nodes.length === 0 ? (
          <Empty title="No decisions yet">Each change of state is kept here with its reason, for good.</Empty>
        ) : (
          <ol className="decisions" aria-label="Decisions">
            {decisions.nodes.map(({ id, fromState, toState, rationale, evidence, decidedBy, decidedAt }) => (
              <li key={id} className="stack tight">
                <div className="row">
                  <StateBadge state={toState} />
                  <span className="muted">
                    {fromState === toState
                      ? 'kept after it recurred'
                      : `from ${humanize(fromState).toLowerCase()}`}{' '}
                    · {decidedBy.name}
                    {decidedBy.keyName && ` (key “${decidedBy.keyName}”)`} · <Time at={decidedAt} />
                  </span>
                </div>
                <InertText bare prose text={rationale} />
                <DecisionEvidence {...(evidence as Evidence)} />
              </li>
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}
