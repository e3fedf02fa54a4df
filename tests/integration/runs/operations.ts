export const CANCEL = `mutation ($id: ID!) {
  cancelRun(input: { runId: $id, rationale: "Wrong target." }) { status cancelRationale cancelledBy { name } } }`;
export const RESUME = 'mutation ($id: ID!) { resumeRun(input: { runId: $id }) { status } }';
export const PROGRESS =
  'subscription ($id: ID!) { runProgress(runId: $id) { status costUsd totals { done } } }';
