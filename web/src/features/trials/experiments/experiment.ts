import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { TargetVersionFields } from '../../artifacts/target-version.ts';
import { RunStateFields, TotalsFields } from '../../runs/run-state.ts';
import { MeasurementFields } from '../comparisons/measurement.ts';

export const ExperimentQuery = graphql(
  `
    query ExperimentPage($id: ID!) {
      experiment(id: $id) {
        id
        name
        findingId
        snapshotHash
        campaignVersion {
          id
          number
          campaign {
            id
            name
          }
        }
        run {
          ...RunStateFields
          planHash
          createdAt
          startedBy {
            name
          }
        }
        columns {
          targetVersion {
            ...TargetVersionFields
          }
          totals {
            ...RunTotalsFields
          }
          againstFirst {
            ...MeasurementFields
          }
        }
      }
    }
  `,
  [RunStateFields, TargetVersionFields, TotalsFields, MeasurementFields],
);

export type Experiment = ResultOf<typeof ExperimentQuery>['experiment'];

export type VersionColumn = Experiment['columns'][number] & { label: string };

/** A version is named by its number alone, unless the experiment spans targets. */
export function labelledColumns({ columns }: Experiment): VersionColumn[] {
  const spans = new Set(columns.map(({ targetVersion }) => targetVersion.target.id)).size > 1;
  return columns.map((column) => {
    const { number, target } = column.targetVersion;
    return { ...column, label: spans ? `${target.name} v${number}` : `Version ${number}` };
  });
}
