import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Menu } from '../../ui/index.ts';
import type { Act } from './bulk.tsx';
import type { FindingRow } from './operations.ts';
import { allows, isClosed, MOVES, type Move } from './vocabulary.ts';

const UP_FRONT: Move[] = [
  MOVES.stillFalse,
  MOVES.stillAccepted,
  MOVES.dismiss,
  MOVES.confirm,
  MOVES.reopenFix,
  MOVES.reopenTriage,
];

/** The likely decisions as buttons, and the others in a menu. */
export function FindingActions({
  finding,
  quiet,
  onAct,
}: {
  finding: FindingRow;
  /** Makes none of them the primary button. */
  quiet?: boolean;
  onAct: (act: Act) => void;
}): ReactNode {
  const closedBecause = useViewer().lacks('red_team:approve');
  const others = Object.values(MOVES).filter((move) => allows(finding, move) && !UP_FRONT.includes(move));
  const urgent = !quiet && (!isClosed(finding.state) || finding.recurredAt !== null);
  return (
    <>
      <Menu
        trigger={
          <Button>
            Decide <ChevronDown />
          </Button>
        }
        items={[
          ...others.map((move) => ({ label: move.label, closedBecause, onSelect: () => onAct(move) })),
          others.length > 0 && 'separator',
          { label: 'Assign', closedBecause, onSelect: () => onAct('assign') },
        ]}
      />
      {UP_FRONT.filter((move) => allows(finding, move)).map((move, index, all) => (
        <Button
          key={move.label}
          variant={urgent && index === all.length - 1 ? 'primary' : 'secondary'}
          closedBecause={closedBecause}
          onClick={() => onAct(move)}
        >
          {move.label}
        </Button>
      ))}
    </>
  );
}
