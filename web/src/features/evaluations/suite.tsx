import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { plural } from '../../ui/index.ts';
import { Binding } from '../campaigns/snapshot.tsx';

const BoundDatasetFields = graphql(`
  fragment BoundDataset on DatasetVersion {
    id
    number
    contentHash
    entryCount
    dataset {
      id
      name
      latestVersion {
        id
        number
      }
    }
  }
`);

const BoundPolicyFields = graphql(`
  fragment BoundPolicy on QualityPolicyVersion {
    id
    number
    contentHash
    rules {
      description
    }
    policy {
      id
      name
      latestVersion {
        id
        number
      }
    }
  }
`);

export const EvaluationFields = graphql(
  `
    fragment EvaluationFields on Evaluation {
      id
      name
      description
      goldenCaseCount
      datasetVersion {
        ...BoundDataset
      }
      policyVersion {
        ...BoundPolicy
      }
    }
  `,
  [BoundDatasetFields, BoundPolicyFields],
);

export type Evaluation = ResultOf<typeof EvaluationFields>;

export function DatasetBinding({ version }: { version: Evaluation['datasetVersion'] }): ReactNode {
  if (!version) return <span className="muted">None</span>;
  const { id, dataset, entryCount } = version;
  const note = plural(entryCount, 'entry', 'entries');
  return (
    <Binding name={dataset.name} to={`/datasets/${dataset.id}?version=${id}`} version={version} note={note} />
  );
}

export function PolicyBinding({ version }: { version: Evaluation['policyVersion'] }): ReactNode {
  if (!version) return <span className="muted">None, so every case must pass</span>;
  return (
    <Binding name={version.policy.name} to={`/evaluations/policies/${version.policy.id}`} version={version} />
  );
}
