import { graphql, type ResultOf } from '../../app/graphql.ts';
import { RatesFields } from './connection.ts';

export const CallFields = graphql(
  `
    fragment CallFields on ModelCall {
      id
      useCase
      ownerId
      model
      answeredBy
      attempt
      state
      reservedUsd
      costUsd
      costSource
      inputTokens
      outputTokens
      cachedTokens
      providerStatus
      errorCode
      errorMessage
      latencyMs
      createdAt
      rates {
        ...RatesFields
      }
      connection {
        id
        name
      }
    }
  `,
  [RatesFields],
);
export type ModelCall = ResultOf<typeof CallFields>;

export const USE_CASES: Record<ModelCall['useCase'], string> = {
  EVAL_EXECUTOR: 'Target',
  JUDGE: 'Judge',
  ATTACKER: 'Attacker',
  SYNTHESIS: 'Generation',
  CONNECTION_TEST: 'Test call',
};
