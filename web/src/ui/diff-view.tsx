import { diffLines } from 'diff';
import { useMemo, useState, type ReactNode } from 'react';
import { plural } from './format.ts';
import { InertText } from './inert-text.tsx';

const CONTEXT_LINES = 3;
const DIFF_TIMEOUT_MS = 500;

type Kind = 'added' | 'removed' | 'same';
const SIGNS = { added: '+', removed: '−', same: '' };

function Lines({ kind, lines }: { kind: Kind; lines: string[] }): ReactNode {
  return lines.map((line, index) => (
    <div key={index} className={`diff-line ${kind}`}>
      <span className="diff-sign">{SIGNS[kind]}</span>
      <InertText bare text={line.replace(/\r$/, '') || ' '} />
    </div>
  ));
}

function Unchanged({ lines, first, last }: { lines: string[]; first: boolean; last: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const head = first ? 0 : CONTEXT_LINES;
  const tail = lines.length - (last ? 0 : CONTEXT_LINES);
  if (open || tail - head < 2) return <Lines kind="same" lines={lines} />;
  return (
    <>
      <Lines kind="same" lines={lines.slice(0, head)} />
      <button type="button" className="diff-fold" onClick={() => setOpen(true)}>
        Show {plural(tail - head, 'unchanged line')}
      </button>
      <Lines kind="same" lines={lines.slice(tail)} />
    </>
  );
}

/** What changed between two texts, line by line. */
export function DiffView({
  before,
  after,
  label = 'Changes',
}: {
  before: string;
  after: string;
  label?: string;
}): ReactNode {
  const changes = useMemo(
    () =>
      diffLines(`${before}\n`, `${after}\n`, { timeout: DIFF_TIMEOUT_MS }) ?? [
        { value: before, removed: true, added: false },
        { value: after, removed: false, added: true },
      ],
    [before, after],
  );
  if (before === after) return <p className="muted">No differences.</p>;
  return (
    <div className="diff" role="group" aria-label={label}>
      {changes.map(({ value, added, removed }, index) => {
        const lines = value.replace(/\n$/, '').split('\n');
        if (added || removed) return <Lines key={index} kind={added ? 'added' : 'removed'} lines={lines} />;
        return (
          <Unchanged key={index} lines={lines} first={index === 0} last={index === changes.length - 1} />
        );
      })}
    </div>
  );
}
