import type { ReactNode } from 'react';
import { Button, formatCount, KeyHints } from '../../ui/index.ts';
import { OWN_CASE, reviewBlocker } from './case-panel.tsx';
import type { CaseFilter, PackVersion } from './operations.ts';
import type { CaseReview } from './review-cases-dialog.tsx';

interface BulkBarProps {
  version: PackVersion;
  filter: CaseFilter;
  selected: string[];
  /** Proposed cases that match the filter, on all pages. */
  matching: number;
  onReview: (review: CaseReview) => void;
}

export function BulkBar({ version, filter, selected, matching, onReview }: BulkBarProps): ReactNode {
  const count = selected.length || matching;
  const scope = selected.length > 0 ? { ids: selected } : { packVersionId: version.id, filter };
  const which = selected.length > 0 ? `${formatCount(count)} selected` : `all ${formatCount(count)}`;
  const blocker = reviewBlocker(version) ?? (count === 0 && 'No proposed case matches the filters.');
  return (
    <div className="row">
      <Button
        size="small"
        closedBecause={blocker || (!version.viewerCanApproveCases && OWN_CASE)}
        onClick={() => onReview({ decision: 'APPROVE', count, scope })}
      >
        Approve {which}
      </Button>
      <Button
        size="small"
        closedBecause={blocker}
        onClick={() => onReview({ decision: 'REJECT', count, scope })}
      >
        Reject {which}
      </Button>
      {!reviewBlocker(version) && (
        <KeyHints keys={{ 'j k': 'move', a: 'open, then approve', r: 'reject', x: 'select' }} />
      )}
    </div>
  );
}
