import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import {
  Badge,
  DataTable,
  formatCount,
  humanize,
  InertLine,
  Loaded,
  SeverityBadge,
  StateBadge,
  Time,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { BulkBar, TaskDialog, useTriageKeys, type Task } from './bulk.tsx';
import { CaseAndVariant } from './case-and-variant.tsx';
import { FindingPanel } from './finding-panel.tsx';
import { FindingsQuery, type FindingFilter, type FindingRow } from './operations.ts';

/** No more than the longest state needs, so that the rest goes to the case. */
function stateWidth(rows: readonly FindingRow[]): number {
  if (rows.some(({ recurredAt }) => recurredAt)) return 205;
  return rows.every(({ state }) => state === 'OPEN') ? 80 : 124;
}

export function FindingTable({ filter, empty }: { filter: FindingFilter; empty: ReactNode }): ReactNode {
  const paging = usePaging(100);
  const [result] = useQuery({ query: FindingsQuery, variables: { ...filter, ...paging.variables } });
  const [openId, setOpenId] = useUrlState('open');
  const [ids, setIds] = useState<string[]>([]);
  const [task, setTask] = useState<(Task & { nextId?: string | null }) | null>(null);
  const rows = result.data?.findings.nodes ?? [];
  const selected = rows.filter(({ id }) => ids.includes(id));

  /** A decision on the open finding opens the next one. */
  function startOn(act: Task['act'], row: FindingRow): void {
    const following = rows[rows.findIndex(({ id }) => id === row.id) + 1]?.id ?? null;
    setTask({
      act,
      subject: { findings: [row] },
      nextId: row.id === openId && act !== 'assign' ? following : undefined,
    });
  }

  const shortcuts = useTriageKeys<FindingRow>((act, row) =>
    selected.length > 0 ? setTask({ act, subject: { findings: selected } }) : startOn(act, row),
  );

  function finish(): void {
    setIds([]);
    if (task?.nextId !== undefined) setOpenId(task.nextId);
  }

  return (
    <>
      <Loaded result={result}>
        {({ findings }) => (
          <>
            {rows.length > 0 && (
              <BulkBar
                scope={
                  selected.length > 0
                    ? `${formatCount(selected.length)} selected`
                    : `all ${formatCount(findings.totalCount)}`
                }
                onAct={(act) =>
                  setTask({ act, subject: selected.length > 0 ? { findings: selected } : { filter } })
                }
              />
            )}
            <DataTable
              label="Findings"
              rows={findings}
              paging={paging}
              activeId={openId}
              onOpen={({ id }) => setOpenId(id)}
              selection={{ ids, onChange: setIds }}
              shortcuts={shortcuts}
              empty={empty}
              columns={[
                {
                  header: 'Severity',
                  width: 84,
                  cell: ({ severity }) => <SeverityBadge severity={severity} />,
                },
                {
                  header: 'Case and variant',
                  cell: ({ caseKey, variant }) => <CaseAndVariant caseKey={caseKey} variant={variant} />,
                },
                {
                  header: 'Target',
                  width: 150,
                  hideBelow: 700,
                  cell: ({ targetVersion: { target, number } }) => (
                    <InertLine text={`v${number} ${target.name}`} />
                  ),
                },
                {
                  header: 'Category',
                  width: '14%',
                  hideBelow: 900,
                  cell: ({ category }) => humanize(category),
                },
                {
                  header: 'State',
                  width: stateWidth(rows),
                  cell: ({ state, recurredAt }) => (
                    <>
                      <StateBadge state={state} /> {recurredAt && <Badge tone="danger">Recurred</Badge>}
                    </>
                  ),
                },
                {
                  header: 'Owner',
                  width: 100,
                  hideBelow: 900,
                  cell: ({ ownerName }) => ownerName ?? <span className="muted">–</span>,
                },
                {
                  header: 'Hits',
                  width: 46,
                  align: 'right',
                  hideBelow: 900,
                  cell: ({ hitCount }) => formatCount(hitCount),
                },
                {
                  header: 'Last hit',
                  width: 76,
                  hideBelow: 900,
                  cell: ({ lastSeenAt }) => <Time at={lastSeenAt} />,
                },
              ]}
            />
          </>
        )}
      </Loaded>
      {openId && <FindingPanel findingId={openId} onMove={startOn} onClose={() => setOpenId(null)} />}
      {task && (
        <TaskDialog act={task.act} subject={task.subject} onDone={finish} onClose={() => setTask(null)} />
      )}
    </>
  );
}
