import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Dialog, formatCount, KeyHints, Loaded, Menu, Notice } from '../../ui/index.ts';
import { AssignDialog } from './assign-dialog.tsx';
import { DecisionDialog } from './decision-dialog.tsx';
import { FindingsQuery, type FindingFilter, type FindingRow } from './operations.ts';
import { MOVES, type Move } from './vocabulary.ts';

const MOST_AT_ONCE = 500;

export type Act = Move | 'assign';

/** Rows on the screen, or a filter whose findings are read when the dialog opens. */
export type Subject = { findings: readonly FindingRow[] } | { filter: FindingFilter };

export interface Task {
  act: Act;
  subject: Subject;
}

const KEYS: Record<string, Act> = { t: MOVES.triage, c: MOVES.confirm, f: MOVES.dismiss, o: 'assign' };

export function useTriageKeys<Row>(start: (act: Act, row: Row) => void): Record<string, (row: Row) => void> {
  const keys = useViewer().can('red_team:approve') ? Object.entries(KEYS) : [];
  return Object.fromEntries(keys.map(([key, act]) => [key, (row: Row) => start(act, row)]));
}

export function BulkBar({ scope, onAct }: { scope: string; onAct: (act: Act) => void }): ReactNode {
  const closedBecause = useViewer().lacks('red_team:approve');
  return (
    <div className="row" role="group" aria-label={`Decide on ${scope}`}>
      <span className="muted">With {scope}:</span>
      {[MOVES.confirm, MOVES.dismiss].map((move) => (
        <Button key={move.label} size="small" closedBecause={closedBecause} onClick={() => onAct(move)}>
          {move.label}
        </Button>
      ))}
      <Menu
        align="start"
        trigger={
          <Button size="small">
            More <ChevronDown />
          </Button>
        }
        items={[
          ...[MOVES.triage, MOVES.startFix, MOVES.accept].map((move) => ({
            label: move.label,
            closedBecause,
            onSelect: () => onAct(move),
          })),
          'separator',
          { label: 'Assign', closedBecause, onSelect: () => onAct('assign') },
        ]}
      />
      {!closedBecause && (
        <KeyHints
          keys={{ 'j k': 'move', c: 'confirm', f: 'false positive', x: 'select', t: 'triaged', o: 'owner' }}
        />
      )}
    </div>
  );
}

interface ActProps {
  act: Act;
  onDone?: () => void;
  onClose: () => void;
}

function ActDialog({
  act,
  ...props
}: ActProps & { findings: readonly FindingRow[]; children?: ReactNode }): ReactNode {
  return act === 'assign' ? <AssignDialog {...props} /> : <DecisionDialog move={act} {...props} />;
}

function FilteredDialog({ filter, ...props }: ActProps & { filter: FindingFilter }): ReactNode {
  const [result] = useQuery({ query: FindingsQuery, variables: { ...filter, first: MOST_AT_ONCE } });
  const page = result.data?.findings;
  if (result.error && !page) {
    return (
      <Dialog title="Findings" onClose={props.onClose}>
        <Loaded result={result}>{() => null}</Loaded>
      </Dialog>
    );
  }
  return (
    page && (
      <ActDialog {...props} findings={page.nodes}>
        {page.pageInfo.hasNextPage && (
          <Notice tone="warning">
            This covers the {MOST_AT_ONCE} most severe of {formatCount(page.totalCount)}. Narrow the filters
            for the rest.
          </Notice>
        )}
      </ActDialog>
    )
  );
}

export function TaskDialog({ subject, ...props }: Task & ActProps): ReactNode {
  return 'filter' in subject ? (
    <FilteredDialog {...props} {...subject} />
  ) : (
    <ActDialog {...props} {...subject} />
  );
}
