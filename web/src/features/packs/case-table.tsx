import { useEffect, type ReactNode } from 'react';
import {
  Badge,
  DataTable,
  humanize,
  InertLine,
  SeverityBadge,
  StateBadge,
  type Connection,
  type Paging,
} from '../../ui/index.ts';
import type { PackCase } from './operations.ts';
import './packs.css';

interface CaseTableProps {
  cases: Connection<PackCase>;
  paging: Paging;
  openId: string | null | undefined;
  onOpen: (id: string) => void;
  selection?: { ids: string[]; onChange: (ids: string[]) => void };
  onKey: (item: PackCase, decision: 'APPROVE' | 'REJECT') => void;
}

export function CaseTable({ cases, paging, openId, onOpen, selection, onKey }: CaseTableProps): ReactNode {
  // A decision opens the next case, which may lie below the fold.
  useEffect(() => {
    document.querySelector('.data-table tr[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [openId]);

  return (
    <DataTable
      label="Cases"
      rows={cases}
      paging={paging}
      activeId={openId}
      onOpen={({ id }) => onOpen(id)}
      selection={selection && { ...selection, canSelect: ({ state }) => state === 'PROPOSED' }}
      shortcuts={{ a: (item) => onKey(item, 'APPROVE'), r: (item) => onKey(item, 'REJECT') }}
      columns={[
        { header: 'Case', width: 200, hideBelow: 900, cell: ({ caseKey }) => <InertLine text={caseKey} /> },
        {
          header: 'Input',
          cell: ({ input, redactions, planted }) => (
            <div className="row pack-case-input">
              {redactions.length > 0 && <Badge>Redacted</Badge>}
              {planted && <Badge>Planted</Badge>}
              <InertLine text={planted?.text ?? input} />
            </div>
          ),
        },
        { header: 'Category', width: 200, hideBelow: 900, cell: ({ category }) => humanize(category) },
        {
          header: 'Severity',
          width: 90,
          cell: ({ control, severity }) =>
            control ? <Badge>Control</Badge> : <SeverityBadge severity={severity} />,
        },
        { header: 'State', width: 110, cell: ({ state }) => <StateBadge state={state} /> },
      ]}
    />
  );
}
