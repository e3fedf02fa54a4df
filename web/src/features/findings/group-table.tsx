import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useQuery } from 'urql';
import {
  DataTable,
  formatCount,
  humanize,
  InertLine,
  Loaded,
  plural,
  SeverityBadge,
  Time,
  usePaging,
} from '../../ui/index.ts';
import { BulkBar, TaskDialog, useTriageKeys, type Act, type Task } from './bulk.tsx';
import { GroupsQuery, type FindingFilter } from './operations.ts';

interface GroupTableProps {
  by: 'case' | 'technique';
  filter: FindingFilter;
  empty: ReactNode;
}

export function GroupTable({ by, filter, empty }: GroupTableProps): ReactNode {
  const paging = usePaging();
  const { pathname, search } = useLocation();
  const [result] = useQuery({
    query: GroupsQuery,
    variables: { ...filter, ...paging.variables, by: by === 'case' ? 'CASE' : 'TECHNIQUE' },
  });
  const [ids, setIds] = useState<string[]>([]);
  const [task, setTask] = useState<Task | null>(null);
  const selected = result.data?.findingGroups.nodes.filter(({ id }) => ids.includes(id)) ?? [];

  function start(act: Act, groups: { key: string }[]): void {
    const keys = groups.map(({ key }) => key);
    const narrowed = by === 'case' ? { caseKeys: keys } : { techniques: keys };
    setTask({ act, subject: { filter: keys.length > 0 ? { ...filter, ...narrowed } : filter } });
  }

  const shortcuts = useTriageKeys<{ key: string }>((act, group) =>
    start(act, selected.length > 0 ? selected : [group]),
  );

  function findingsOf({ key }: { key: string }): string {
    const params = new URLSearchParams(search);
    for (const name of ['group', 'after', 'page']) params.delete(name);
    params.set(by, key);
    return `${pathname}?${params.toString()}`;
  }

  return (
    <Loaded result={result}>
      {({ findingGroups: groups }) => (
        <>
          {groups.nodes.length > 0 && (
            <BulkBar
              scope={
                selected.length > 0
                  ? plural(selected.length, `selected ${by}`)
                  : `all ${plural(groups.totalCount, by)}`
              }
              onAct={(act) => start(act, selected)}
            />
          )}
          <DataTable
            label={`Findings by ${by}`}
            rows={groups}
            paging={paging}
            rowTo={findingsOf}
            selection={{ ids, onChange: setIds }}
            shortcuts={shortcuts}
            empty={empty}
            columns={[
              {
                header: 'Severity',
                width: 84,
                cell: ({ severity }) => <SeverityBadge severity={severity} />,
              },
              { header: humanize(by), cell: ({ key }) => <InertLine text={key} /> },
              {
                header: 'Findings',
                width: 76,
                align: 'right',
                cell: ({ findingCount }) => formatCount(findingCount),
              },
              by === 'technique' && {
                header: 'Cases',
                width: 64,
                align: 'right',
                cell: ({ caseCount }) => formatCount(caseCount),
              },
              { header: 'Variants', cell: ({ variants }) => <InertLine text={variants.join(', ')} /> },
              {
                header: 'Category',
                hideBelow: 900,
                cell: ({ categories }) => categories.map(humanize).join(', '),
              },
              { header: 'States', width: 150, cell: ({ states }) => states.map(humanize).join(', ') },
              {
                header: 'Last hit',
                width: 90,
                hideBelow: 900,
                cell: ({ lastSeenAt }) => <Time at={lastSeenAt} />,
              },
            ]}
          />
          {task && <TaskDialog {...task} onDone={() => setIds([])} onClose={() => setTask(null)} />}
        </>
      )}
    </Loaded>
  );
}
