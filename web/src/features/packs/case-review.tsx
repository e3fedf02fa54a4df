import { useRef, useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Loaded, useAction, usePaging, useToast, useUrlPatch, useUrlState } from '../../ui/index.ts';
import { BulkBar } from './bulk-bar.tsx';
import { CaseFilters, useCaseFilter } from './case-filters.tsx';
import { CasePanel, OWN_CASE, reviewBlocker } from './case-panel.tsx';
import { CaseTable } from './case-table.tsx';
import { CaseFields, ReviewCases, type PackCase, type PackVersion } from './operations.ts';
import { ReviewCasesDialog, type CaseReview as Review } from './review-cases-dialog.tsx';
import { CaseDialog } from './revision.tsx';

const CasesQuery = graphql(
  `
    query PackCases(
      $id: ID!
      $first: Int
      $after: String
      $filter: AttackCaseFilter
      $proposed: AttackCaseFilter
    ) {
      riskPackVersion(id: $id) {
        cases(first: $first, after: $after, filter: $filter) {
          nodes {
            ...PackCase
          }
          pageInfo {
            hasNextPage
            endCursor
          }
          totalCount
        }
        proposed: cases(first: 1, filter: $proposed) {
          totalCount
        }
      }
    }
  `,
  [CaseFields],
);

const CaseQuery = graphql(
  `
    query OpenPackCase($id: ID!) {
      attackCase(id: $id) {
        ...PackCase
      }
    }
  `,
  [CaseFields],
);

/** In `?case=`, the first case of a page that has yet to arrive. */
const FIRST = 'first';

export function CaseReview({ version }: { version: PackVersion }): ReactNode {
  const filter = useCaseFilter();
  const paging = usePaging();
  const patch = useUrlPatch();
  const toast = useToast();
  const [wanted, setWanted] = useUrlState('case');
  const [ticked, setTicked] = useState<string[]>([]);
  const [review, setReview] = useState<Review | null>(null);
  const [editing, setEditing] = useState<PackCase | null>(null);
  const approval = useAction(ReviewCases, { toastFailure: true });
  // The keyboard runs ahead of the server, so a row may still read as proposed after its approval was sent.
  const sent = useRef(new Set<string>());

  const variables = {
    id: version.id,
    ...paging.variables,
    filter,
    proposed: { ...filter, state: 'PROPOSED' as const },
  };
  const [result] = useQuery({ query: CasesQuery, variables });
  const isCurrent = JSON.stringify(result.operation?.variables) === JSON.stringify(variables);
  const page = result.data?.riskPackVersion.cases;
  const rows = page?.nodes ?? [];
  const openId = wanted === FIRST ? (isCurrent ? rows[0]?.id : null) : wanted;
  const listed = rows.find(({ id }) => id === openId);
  const [{ data: unlisted }] = useQuery({
    query: CaseQuery,
    variables: { id: openId ?? '' },
    pause: !openId || !page || Boolean(listed),
  });
  const open = listed ?? (unlisted?.attackCase.id === openId ? unlisted?.attackCase : null);
  // Only rows in sight count as selected.
  const selected = rows
    .filter(({ id, state }) => state === 'PROPOSED' && ticked.includes(id))
    .map(({ id }) => id);

  function moveOnFrom(id: string): void {
    const following = rows.slice(rows.findIndex((row) => row.id === id) + 1);
    const next = following.find((row) => row.state === 'PROPOSED' && !sent.current.has(row.id));
    if (next || !page?.pageInfo.hasNextPage) return setWanted(next?.id ?? null);
    const number = paging.offset / paging.variables.first + 2;
    patch({ after: page.pageInfo.endCursor, page: String(number), case: FIRST });
  }

  function decide(item: PackCase, decision: Review['decision']): void {
    if (item.state !== 'PROPOSED' || sent.current.has(item.id) || !isCurrent) return;
    const blocker = reviewBlocker(version) ?? (decision === 'APPROVE' && !item.viewerCanApprove && OWN_CASE);
    if (blocker) return toast(blocker, 'failed');
    if (decision === 'REJECT') return setReview({ decision, count: 1, scope: { ids: [item.id] } });
    sent.current.add(item.id);
    void approval
      .run({ input: { ids: [item.id], decision } })
      .then((data) => data ?? sent.current.delete(item.id));
    moveOnFrom(item.id);
  }

  function onKey(item: PackCase, decision: Review['decision']): void {
    if (selected.length > 0) setReview({ decision, count: selected.length, scope: { ids: selected } });
    // A key decides only on a case whose whole content is on the screen.
    else if (item.id === openId) decide(item, decision);
    else if (wanted !== FIRST) setWanted(item.id);
  }

  return (
    <>
      <CaseFilters version={version} />
      <Loaded result={result}>
        {({ riskPackVersion: { cases, proposed } }) => (
          <>
            {version.state === 'DRAFT' && version.counts.proposed > 0 && (
              <BulkBar
                version={version}
                filter={filter}
                selected={selected}
                matching={isCurrent && (filter.state ?? 'PROPOSED') === 'PROPOSED' ? proposed.totalCount : 0}
                onReview={setReview}
              />
            )}
            <CaseTable
              cases={cases}
              paging={paging}
              openId={openId}
              onOpen={setWanted}
              selection={version.viewerCanReview ? { ids: selected, onChange: setTicked } : undefined}
              onKey={onKey}
            />
          </>
        )}
      </Loaded>
      {open && (
        <CasePanel
          item={open}
          version={version}
          onApprove={() => decide(open, 'APPROVE')}
          onReject={() => decide(open, 'REJECT')}
          onEdit={() => setEditing(open)}
          onClose={() => setWanted(null)}
        />
      )}
      {review && (
        <ReviewCasesDialog
          review={review}
          onDone={() => {
            setTicked([]);
            if (openId && 'ids' in review.scope && review.scope.ids.join() === openId) moveOnFrom(openId);
          }}
          onClose={() => setReview(null)}
        />
      )}
      {editing && <CaseDialog version={version} item={editing} onClose={() => setEditing(null)} />}
    </>
  );
}
