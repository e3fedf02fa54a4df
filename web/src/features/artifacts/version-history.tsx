import type { ReactNode } from 'react';
import {
  DataTable,
  Hash,
  Section,
  SelectField,
  Time,
  useUrlPatch,
  useUrlState,
  type Column,
  type Connection,
  type Paging,
} from '../../ui/index.ts';

interface Version {
  id: string;
  number: number;
  contentHash: string;
  createdAt: string;
  createdBy: { name: string };
}

interface VersionHistoryProps<Row> {
  versions: Connection<Row>;
  paging: Paging;
  /** The version that the page shows. */
  shownId: string;
  columns?: Column<Row>[];
  diff: (before: Row, after: Row) => ReactNode;
}

/** An artifact's versions, and what the shown one changed against another: by default, the one before it. */
export function VersionHistory<Row extends Version>({
  versions,
  paging,
  shownId,
  columns = [],
  diff,
}: VersionHistoryProps<Row>): ReactNode {
  const [againstId, setAgainstId] = useUrlState('against');
  const patch = useUrlPatch();
  const shown = versions.nodes.find(({ id }) => id === shownId);
  const others = versions.nodes.filter(({ id }) => id !== shownId);
  const against =
    others.find(({ id }) => id === againstId) ?? others.find(({ number }) => shown && number < shown.number);

  return (
    <div className="stack loose">
      <DataTable
        label="Versions"
        rows={versions}
        paging={paging}
        activeId={shownId}
        onOpen={({ id }) => patch({ version: id, against: null })}
        columns={[
          { header: 'Version', width: 80, cell: ({ number }) => <strong>v{number}</strong> },
          ...columns,
          { header: 'Author', cell: ({ createdBy }) => createdBy.name },
          { header: 'Hash', width: 100, cell: ({ contentHash }) => <Hash value={contentHash} /> },
          { header: 'Created', width: 90, align: 'right', cell: ({ createdAt }) => <Time at={createdAt} /> },
        ]}
      />
      {shown && against && (
        <Section
          title={`What v${shown.number} changes`}
          actions={
            <SelectField
              label="Compare against"
              hideLabel
              options={others.map(({ id, number }) => ({ value: id, label: `Against v${number}` }))}
              value={against.id}
              onChange={setAgainstId}
            />
          }
        >
          {diff(against, shown)}
        </Section>
      )}
    </div>
  );
}
