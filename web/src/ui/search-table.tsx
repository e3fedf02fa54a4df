import type { ReactNode } from 'react';
import { useQuery, type TypedDocumentNode } from 'urql';
import { DataTable, type Column } from './data-table.tsx';
import { FilterBar, SearchFilter } from './filters.tsx';
import { usePaging, type Connection } from './pager.tsx';
import { Loaded } from './states.tsx';
import { useFilter } from './url-state.ts';

interface SearchTableProps<Row> {
  label: string;
  /** It names its connection `rows`. */
  query: TypedDocumentNode<
    { rows: Connection<Row> },
    { first?: number | null; after?: string | null; search?: string | null }
  >;
  columns: Column<NoInfer<Row>>[];
  rowTo: (row: NoInfer<Row>) => string;
  /** For when there is nothing to search yet. */
  empty?: ReactNode;
}

/** A list of named objects, searched and paged by the server. */
export function SearchTable<Row extends object>({
  query,
  empty,
  ...table
}: SearchTableProps<Row>): ReactNode {
  const search = useFilter('q');
  const paging = usePaging();
  const [result] = useQuery({ query, variables: { ...paging.variables, search: search.value } });
  return (
    <>
      <FilterBar>
        <SearchFilter {...search} label={`Search ${table.label.toLowerCase()}`} />
      </FilterBar>
      <Loaded result={result}>
        {({ rows }) => (
          <DataTable {...table} rows={rows} paging={paging} empty={search.value ? null : empty} />
        )}
      </Loaded>
    </>
  );
}
