import { graphql, type ResultOf } from '../../app/graphql.ts';

export const QueueQuery = graphql(`
  query AdjudicationQueue($state: AdjudicationState, $first: Int, $after: String) {
    adjudicationItems(state: $state, first: $first, after: $after) {
      nodes {
        id
        caseKey
        state
        openedAt
        rationale
        viewerCanAdjudicate
        openedBy {
          name
        }
        decidedBy {
          name
        }
        findings {
          id
          severity
          variant
          decisions {
            nodes {
              toState
              decidedBy {
                name
              }
              rationale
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

export type Item = ResultOf<typeof QueueQuery>['adjudicationItems']['nodes'][number];
