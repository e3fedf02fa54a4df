import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { formatCount } from './format.ts';
import { FIRST_PAGE, useUrlPatch, useUrlState } from './url-state.ts';

export interface Connection<Node> {
  nodes: readonly Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  totalCount: number;
}

export interface Paging {
  /** Spread these into the query's variables. */
  variables: { first: number; after: string | null };
  offset: number;
  next: (endCursor: string | null) => void;
  previous: () => void;
}

/** Cursor paging kept in the URL. Cursors only lead forward, so from a pasted link "previous" is the first page. */
export function usePaging(size = 50): Paging {
  const [after] = useUrlState('after');
  const [pageParam] = useUrlState('page');
  const patch = useUrlPatch();
  const [cameFrom, setCameFrom] = useState<Record<string, string | null>>({});
  const page = (after && Number(pageParam)) || 1;
  return {
    variables: { first: size, after },
    offset: (page - 1) * size,
    next(endCursor) {
      if (endCursor) setCameFrom({ ...cameFrom, [endCursor]: after });
      patch({ after: endCursor, page: String(page + 1) });
    },
    previous() {
      const cursor = after && cameFrom[after];
      patch(cursor ? { after: cursor, page: String(page - 1) } : FIRST_PAGE);
    },
  };
}

export function Pager({
  paging,
  connection: { nodes, pageInfo, totalCount },
}: {
  paging: Paging;
  connection: Connection<unknown>;
}): ReactNode {
  const onFirst = !paging.variables.after;
  if (onFirst && !pageInfo.hasNextPage) return null;
  return (
    <div className="pager">
      <span className="muted">
        {nodes.length > 0 &&
          `${formatCount(paging.offset + 1)}–${formatCount(paging.offset + nodes.length)} of `}
        {formatCount(totalCount)}
      </span>
      <Button
        size="small"
        icon={ChevronLeft}
        aria-label="Previous page"
        disabled={onFirst}
        onClick={paging.previous}
      />
      <Button
        size="small"
        icon={ChevronRight}
        aria-label="Next page"
        disabled={!pageInfo.hasNextPage}
        onClick={() => paging.next(pageInfo.endCursor)}
      />
    </div>
  );
}
