import type { Finding, FindingState } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import { conflict } from '../../platform/errors.ts';
import { isSevere } from '../findings/lifecycle.ts';

export function requireProofFor(_tx: Transaction, finding: Finding, toState: FindingState): Promise<void> {
  const needsProof = toState === 'RESOLVED' || (toState === 'ACCEPTED_RISK' && isSevere(finding));
  return needsProof ? Promise.reject(conflict('This needs verified remediation links.')) : Promise.resolve();
}
