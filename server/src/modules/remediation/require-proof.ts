import type { Finding, FindingState } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { readChain, refusal, type LinkProblem } from './chain.ts';
import { alteredEvidence } from './evidence.ts';

const HEADLINES: Partial<Record<FindingState, string>> = {
  RESOLVED: 'The fix is not proven yet.',
  ACCEPTED_RISK: 'A high or critical risk is accepted only with a completed release gate that ran its case.',
};

/** Throws a `CONFLICT` that lists what the locked finding lacks for the state. A trigger asks the same of the row. */
export async function requireProofFor(
  tx: Transaction,
  finding: Finding,
  toState: FindingState,
): Promise<void> {
  const headline = HEADLINES[toState];
  if (!headline) return;
  let problems = await tx.$queryRaw<LinkProblem[]>`
    SELECT problem.* FROM findings, state_problems(findings, ${toState}::text::"FindingState") problem
    WHERE id = ${finding.id}`;
  if (problems.length === 0 && toState === 'RESOLVED') {
    const { steps } = await readChain(tx, finding);
    problems = await alteredEvidence(
      tx,
      finding,
      Object.values(steps).flatMap(({ link }) => link ?? []),
    );
  }
  if (problems.length > 0) throw refusal(headline, problems);
}
