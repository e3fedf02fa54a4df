import { functionalUpdate, getCoreRowModel, getSortedRowModel, useReactTable } from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useRef, type MouseEvent, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { cx } from './format.ts';
import { Pager, type Connection, type Paging } from './pager.tsx';
import { NoMatches } from './states.tsx';
import { useRowKeys } from './use-row-keys.ts';

export interface Column<Row> {
  /** Empty for a column of buttons. */
  header: string;
  cell: (row: Row) => ReactNode;
  /** In pixels, or a percentage. Columns without one share the rest. */
  width?: number | `${number}%`;
  align?: 'right';
  /** Carries the row's link, in place of the first column without a width. */
  link?: boolean;
  /** The table's width that it needs. A 1024 px window gives 700, except beside a side panel. */
  hideBelow?: 700 | 900;
  /** Sorts in the browser, so it suits a list that is not paged. */
  sortBy?: (row: Row) => string | number;
}

interface DataTableProps<Row> {
  label: string;
  columns: (Column<NoInfer<Row>> | false)[];
  /** A plain list, or a connection together with `paging`. */
  rows: readonly Row[] | Connection<Row>;
  paging?: Paging;
  /** The row's `id` unless given. */
  rowId?: (row: Row) => string;
  /** The row's own page. The first column without a width becomes the link. */
  rowTo?: (row: Row) => string;
  /** Or: open it in a side panel, which then follows j and k. */
  onOpen?: (row: Row) => void;
  activeId?: string | null;
  selection?: { ids: string[]; onChange: (ids: string[]) => void; canSelect?: (row: Row) => boolean };
  /** More keys for the current row, beside j, k, Enter and x. */
  shortcuts?: Record<string, (row: Row) => void>;
  empty?: ReactNode;
}

const ARIA_SORT = { asc: 'ascending', desc: 'descending' } as const;

export function DataTable<Row extends object>(props: DataTableProps<Row>): ReactNode {
  const { label, rows: source, paging, rowId, rowTo, onOpen, activeId, selection, shortcuts = {} } = props;
  const columns = props.columns.filter((column) => !!column);
  const nodes = 'nodes' in source ? source.nodes : source;
  const element = useRef<HTMLTableElement>(null);
  const navigate = useNavigate();

  const rowSelection = Object.fromEntries(selection?.ids.map((id) => [id, true]) ?? []);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing from the table is memoised
  const table = useReactTable<Row>({
    data: useMemo(() => [...nodes], [nodes]),
    columns: columns.map(({ sortBy }, index) => ({ id: String(index), accessorFn: sortBy })),
    state: { rowSelection },
    getRowId: (row, index) => rowId?.(row) ?? String('id' in row ? row.id : index),
    enableRowSelection: ({ original }) => Boolean(selection) && (selection?.canSelect?.(original) ?? true),
    onRowSelectionChange: (update) =>
      selection?.onChange(Object.keys(functionalUpdate(update, rowSelection))),
    getCoreRowModel: getCoreRowModel(),
    getSortedRowModel: getSortedRowModel(),
    autoResetAll: false,
  });
  const { rows } = table.getRowModel();

  const open = (row: Row): void => (rowTo ? void navigate(rowTo(row)) : onOpen?.(row));
  const at = (act: (row: Row) => void) => (index: number) => rows[index] && act(rows[index].original);
  useRowKeys(element, {
    activeIndex: rows.findIndex(({ id }) => id === activeId),
    onMove: (index) => activeId && at(open)(index),
    shortcuts: {
      Enter: at(open),
      x: (index) => rows[index]?.toggleSelected(),
      ...Object.fromEntries(Object.entries(shortcuts).map(([key, act]) => [key, at(act)])),
    },
  });

  function onRowClick({ target, currentTarget }: MouseEvent, row: Row): void {
    // A click in a menu or dialog that a cell opened bubbles here through its portal.
    if (!(target instanceof Element) || !currentTarget.contains(target)) return;
    if (!target.closest('a, button, input, select, .select-cell')) open(row);
  }

  const linked =
    rowTo && (columns.find(({ link }) => link) ?? columns.find(({ width }) => !width) ?? columns[0]);
  const opens = Boolean(rowTo ?? onOpen);
  const classOf = ({ align, hideBelow }: Column<Row>): string =>
    cx(align, hideBelow && `hide-below-${hideBelow}`);
  const pager = paging && 'nodes' in source && <Pager paging={paging} connection={source} />;

  if (rows.length === 0) {
    return (
      <div>
        {props.empty ?? <NoMatches />} {pager}
      </div>
    );
  }
  return (
    <div className="table-frame">
      <table ref={element} className={cx('data-table', opens && 'opens')} aria-label={label}>
        <thead>
          <tr>
            {selection && (
              <th className="select-cell">
                <input
                  type="checkbox"
                  aria-label="Select all rows"
                  checked={table.getIsAllRowsSelected()}
                  onChange={table.getToggleAllRowsSelectedHandler()}
                />
              </th>
            )}
            {columns.map((column, index) => {
              const model = table.getColumn(String(index));
              const sorted = model?.getIsSorted();
              return (
                <th
                  key={index}
                  className={classOf(column)}
                  style={{ width: column.width }}
                  aria-sort={sorted ? ARIA_SORT[sorted] : undefined}
                >
                  {column.sortBy ? (
                    <button type="button" onClick={model?.getToggleSortingHandler()}>
                      {column.header} {sorted && (sorted === 'asc' ? <ArrowUp /> : <ArrowDown />)}
                    </button>
                  ) : (
                    column.header || <span className="sr-only">Actions</span>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr
              key={row.id}
              tabIndex={opens && position === 0 ? 0 : -1}
              aria-current={row.id === activeId || undefined}
              data-selected={row.getIsSelected() || undefined}
              onClick={(event) => onRowClick(event, row.original)}
            >
              {selection && (
                <td className="select-cell">
                  <input
                    type="checkbox"
                    aria-label={`Select row ${position + 1}`}
                    checked={row.getIsSelected()}
                    disabled={!row.getCanSelect()}
                    onChange={row.getToggleSelectedHandler()}
                  />
                </td>
              )}
              {columns.map((column, index) => (
                <td key={index} className={classOf(column)}>
                  {rowTo && column === linked ? (
                    <Link className="row-link" to={rowTo(row.original)}>
                      {column.cell(row.original)}
                    </Link>
                  ) : (
                    column.cell(row.original)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </div>
  );
}
