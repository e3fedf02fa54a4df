import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { failureOf, Loading, Notice, useDebounced } from '../../../ui/index.ts';
import { EstimateFields, EstimateSummary } from '../../campaigns/estimate.tsx';
import type { ExperimentInput } from './experiment-draft.ts';

const EstimateQuery = graphql(
  `
    query EstimateExperimentDraft($input: ExperimentInput!) {
      estimateExperiment(input: $input) {
        ...CampaignEstimateFields
      }
    }
  `,
  [EstimateFields],
);

export function Cost({ input: current }: { input: ExperimentInput }): ReactNode {
  const input = JSON.parse(useDebounced(JSON.stringify(current))) as ExperimentInput;
  const [{ data, error }] = useQuery({ query: EstimateQuery, variables: { input } });
  if (error) return <Notice tone="warning">{failureOf(error).message}</Notice>;
  return data ? (
    <EstimateSummary estimate={data.estimateExperiment} ceilingUsd={input.maxCostUsd} />
  ) : (
    <Loading />
  );
}
