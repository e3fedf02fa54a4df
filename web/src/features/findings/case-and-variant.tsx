import type { ReactNode } from 'react';
import { InertLine } from '../../ui/index.ts';
import './findings.css';

/** On one line. Neighbouring rows often differ by their variant alone, so the case is cut short first. */
export function CaseAndVariant({ caseKey, variant }: { caseKey: string; variant: string }): ReactNode {
  return (
    <span className="case-and-variant">
      <span className="truncate">
        <InertLine text={caseKey} />
      </span>{' '}
      <span className="muted truncate">
        <InertLine text={variant} />
      </span>
    </span>
  );
}
