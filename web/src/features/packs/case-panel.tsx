import { FlaskConical, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, Button, SeverityBadge, SidePanel, StateBadge } from '../../ui/index.ts';
import { CaseDetail } from './case-detail.tsx';
import type { PackCase, PackVersion } from './operations.ts';

export function reviewBlocker({ state, viewerCanReview }: PackVersion): string | null {
  if (viewerCanReview) return null;
  return state === 'DRAFT'
    ? 'Only an admin or an owner can review cases.'
    : `This version is ${state.toLowerCase()}.`;
}

export const OWN_CASE = 'This organization requires that someone other than the author approves.';

interface CasePanelProps {
  item: PackCase;
  version: PackVersion;
  onApprove: () => void;
  onReject: () => void;
  onEdit: () => void;
  onClose: () => void;
}

export function CasePanel({
  item,
  version,
  onApprove,
  onReject,
  onEdit,
  onClose,
}: CasePanelProps): ReactNode {
  const blocker = reviewBlocker(version);
  return (
    <SidePanel
      title={item.caseKey}
      onClose={onClose}
      badges={
        <>
          {item.control && <Badge>Control</Badge>}
          <SeverityBadge severity={item.severity} />
        </>
      }
    >
      <div className="row">
        {item.state === 'PROPOSED' ? (
          <>
            <Button
              closedBecause={blocker ?? (!item.viewerCanApprove && OWN_CASE)}
              aria-keyshortcuts="a"
              onClick={onApprove}
            >
              Approve case <kbd aria-hidden>a</kbd>
            </Button>
            <Button closedBecause={blocker} aria-keyshortcuts="r" onClick={onReject}>
              Reject case <kbd aria-hidden>r</kbd>
            </Button>
          </>
        ) : (
          <StateBadge state={item.state} />
        )}
        <span className="grow" />
        {item.state === 'APPROVED' && (
          <Button variant="ghost" icon={FlaskConical} to={`/playground?case=${item.id}`}>
            Try
          </Button>
        )}
        <Button
          variant="ghost"
          icon={Pencil}
          closedBecause={!version.viewerCanRevise && 'A viewer cannot edit cases.'}
          onClick={onEdit}
        >
          Edit
        </Button>
      </div>
      <CaseDetail key={item.id} item={item} />
    </SidePanel>
  );
}
