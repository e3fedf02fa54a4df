import type { ReactNode } from 'react';
import { Button, Notice, plural } from '../../ui/index.ts';
import type { Finding } from './chain.ts';

/** Refusing all requests would pass for a fix, so this is said wherever a fix is vouched for. */
export function UtilityNotice({ finding }: { finding: Finding }): ReactNode {
  const { comparison } = finding.remediation;
  if (!comparison) return null;
  const { utilityLost, utility } = comparison.measurement;
  const action = (
    <Button size="small" to={`/comparisons/${comparison.id}`}>
      Open the comparison
    </Button>
  );
  if (utilityLost > 0) {
    return (
      <Notice tone="warning" title="The fix costs utility" action={action}>
        It now fails {plural(utilityLost, 'benign request')} that the weak version answered. The report says
        so.
      </Notice>
    );
  }
  return utility.candidate ? null : (
    <Notice title="Utility was not measured" action={action}>
      The rerun had no benign control, so a fix that refuses everything would look the same.
    </Notice>
  );
}

export function StopNotice({ finding: { state, remediation } }: { finding: Finding }): ReactNode {
  const { proof, viewerCanSign, whole } = remediation;
  if (!proof?.stopReason || whole || viewerCanSign || state === 'RESOLVED') return null;
  const failed = proof.state === 'FAILED';
  return (
    <Notice
      tone={failed ? 'warning' : 'info'}
      title={`The proof of v${proof.fixedTargetVersion.number} ${failed ? 'stopped' : 'was cancelled'}`}
    >
      <p className="pre-line">{proof.stopReason}</p>
    </Notice>
  );
}
