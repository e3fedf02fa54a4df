import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { failureOf, Loading, Notice, useDebounced } from '../../ui/index.ts';
import type { Choices } from './campaign-draft.ts';
import { EstimateFields, EstimateSummary } from './estimate.tsx';

const EstimateQuery = graphql(
  `
    query EstimateCampaignDraft($input: CampaignChoicesInput!) {
      estimateCampaign(input: $input) {
        ...CampaignEstimateFields
      }
    }
  `,
  [EstimateFields],
);

export function LiveEstimate({ choices }: { choices: Choices }): ReactNode {
  const input = JSON.parse(useDebounced(JSON.stringify(choices))) as Choices;
  const [{ data, error }] = useQuery({ query: EstimateQuery, variables: { input } });
  if (error)
    return (
      <Notice tone="warning">
        <span className="pre-line">{failureOf(error).message}</span>
      </Notice>
    );
  return data ? (
    <EstimateSummary estimate={data.estimateCampaign} ceilingUsd={input.budget.maxCostUsd} />
  ) : (
    <Loading />
  );
}
