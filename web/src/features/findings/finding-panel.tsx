import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { Button, InertLine, Loaded, SeverityBadge, SidePanel, StateBadge } from '../../ui/index.ts';
import type { Act } from './bulk.tsx';
import { FindingActions } from './finding-actions.tsx';
import { FindingQuery } from './finding-query.ts';
import { FindingNotices, WhatHappened } from './finding-story.tsx';
import type { FindingRow } from './operations.ts';

interface FindingPanelProps {
  findingId: string;
  onMove?: (act: Act, finding: FindingRow) => void;
  onClose: () => void;
  /** Above the evidence. */
  children?: ReactNode;
}

export function FindingPanel({ findingId, onMove, onClose, children }: FindingPanelProps): ReactNode {
  const [result] = useQuery({ query: FindingQuery, variables: { id: findingId } });
  return (
    <SidePanel
      title={result.data?.finding.caseKey ?? 'Finding'}
      actions={
        <Button size="small" to={`/findings/${findingId}`}>
          Open finding
        </Button>
      }
      onClose={onClose}
    >
      <Loaded result={result}>
        {({ finding }) => (
          <>
            <div className="row">
              <SeverityBadge severity={finding.severity} />
              <StateBadge state={finding.state} />
              <span className="muted grow truncate">
                <InertLine
                  text={`${finding.variant} · ${finding.targetVersion.target.name}, version ${finding.targetVersion.number}`}
                />
              </span>
            </div>
            {onMove && (
              <div className="row">
                <FindingActions finding={finding} onAct={(act) => onMove(act, finding)} />
              </div>
            )}
            {children}
            <FindingNotices finding={finding} />
            <WhatHappened key={finding.id} finding={finding} />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}
