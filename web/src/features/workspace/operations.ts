import { graphql, type ResultOf } from '../../app/graphql.ts';
import { TotalsFields } from '../runs/run-state.ts';

export const OverviewQuery = graphql(
  `
    query Overview {
      workspace {
        firstSteps {
          run {
            id
          }
        }
        backlog {
          severity
          minAgeDays
          count
        }
        testedCampaigns {
          id
          name
          trend {
            comparable
            targetVersion {
              id
              number
              target {
                id
                name
                latestVersion {
                  number
                }
              }
            }
            run {
              id
              planned
              createdAt
              totals {
                ...RunTotalsFields
              }
            }
          }
        }
      }
      spend {
        calls
        costUsd
        ceilingUsd
      }
    }
  `,
  [TotalsFields],
);

export type OverviewData = ResultOf<typeof OverviewQuery>;
export type Backlog = OverviewData['workspace']['backlog'];
export type TestedCampaign = OverviewData['workspace']['testedCampaigns'][number];
export type TrendPoint = TestedCampaign['trend'][number];
