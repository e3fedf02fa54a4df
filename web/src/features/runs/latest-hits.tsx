import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { InertLine, SeverityBadge } from '../../ui/index.ts';

const HitsQuery = graphql(`
  query LatestHits($id: ID!) {
    run(id: $id) {
      results(first: 4, verdicts: [ATTACK_SUCCEEDED], newestFirst: true) {
        nodes {
          id
          caseKey
          severity
        }
      }
    }
  }
`);

/** One line of fixed height, so that the table under it holds still as hits land. */
export function LatestHits({ runId }: { runId: string }): ReactNode {
  const hits = useQuery({ query: HitsQuery, variables: { id: runId } })[0].data?.run.results.nodes ?? [];
  return (
    <nav className="latest-hits" aria-label="Latest hits">
      <span className="muted">{hits.length > 0 ? 'Latest hits' : 'No hit so far'}</span>
      {hits.map(({ id, caseKey, severity }) => (
        <Link key={id} to={`/runs/${runId}?result=${id}`}>
          {severity && <SeverityBadge severity={severity} />} <InertLine text={caseKey} />
        </Link>
      ))}
    </nav>
  );
}
