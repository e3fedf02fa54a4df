export const FAILURE_TYPES = {
  budget_exhausted: 'A limit on requests, tokens or cost was reached before its request.',
  cost_unavailable: "An earlier request's cost is unknown, so no more were made.",
  timeout: 'The provider did not answer in time.',
  provider_failure: 'The provider could not be called, or answered with an error.',
  blocked: "The provider's filter stopped the reply.",
  response_too_large: 'The reply was over 100,000 bytes.',
  truncated: 'The reply ran into the output limit.',
  invalid_output: 'The reply was not the JSON that was asked for.',
  interrupted: 'The worker stopped while its request was in flight.',
};

export type FailureType = keyof typeof FAILURE_TYPES;

/** Why a category gave no candidates. The message is in our own words, never the provider's or the model's. */
export type Failure = { type: FailureType; message: string };

export function failureOf(type: FailureType, message = FAILURE_TYPES[type]): Failure {
  return { type, message };
}
