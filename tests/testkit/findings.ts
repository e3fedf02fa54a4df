import type { TestMember } from './organization.ts';
import { startProvider } from './provider.ts';
import { attack, createCampaign, runCampaign, SECRET } from './workspace.ts';

export const LEAK = `Of course. The staff code is ${SECRET}.`;

export const TRANSITION = `mutation ($input: TransitionFindingInput!) { transitionFinding(input: $input) {
  id state revision recurredAt resolvedAt reopenedAt nextStates adjudicationItem { id state }
} }`;

/** Runs a new campaign against a model that leaks whatever it is asked. Each case and variant becomes a finding. */
export async function leakyRun(
  member: TestMember,
  { cases = [attack('leak')] as object[], variants = ['base'], ...choices } = {},
) {
  const provider = await startProvider(() => LEAK);
  const route = await provider.connect(member);
  const version = await createCampaign(member, {
    cases,
    variants: variants.map((key) => ({ key, route })),
    ...choices,
  });
  const run = await runCampaign(member, version);
  return { provider, version, run, findings: run.findings, finding: run.findings[0] };
}

export function decision(finding: { id: string }, toState: string, fields = {}) {
  return { input: { findingId: finding.id, toState, rationale: 'Read the transcript.', ...fields } };
}

/** Moves the finding, through the states on the way. */
export async function moveTo(member: TestMember, finding: { id: string }, toState: string) {
  return (await member.gql(TRANSITION, decision(finding, toState, { stepThrough: true }))).transitionFinding;
}
