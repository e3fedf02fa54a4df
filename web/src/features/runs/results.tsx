import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  DataTable,
  Empty,
  FilterBar,
  formatCount,
  humanize,
  InertLine,
  Loaded,
  Money,
  NoMatches,
  optionsOf,
  plural,
  SearchFilter,
  SelectFilter,
  SeverityBadge,
  useFilter,
  usePaging,
  useUrlState,
  VerdictBadge,
  type Option,
} from '../../ui/index.ts';
import { SEVERITIES } from '../packs/vocabulary.ts';
import { ResultPanel } from './result-panel.tsx';
import { isActive, TotalsFields, type Totals } from './run-state.ts';
import { LEFT_OUT, TOTAL_FIELDS, TRIED, VERDICTS, verdictsOf, type VerdictFilter } from './verdicts.ts';

const FacetsQuery = graphql(
  `
    query ResultFacets($id: ID!) {
      run(id: $id) {
        status
        totals {
          ...RunTotalsFields
        }
        cells {
          category
        }
        plan {
          variants {
            key
            repeats
          }
          targetVersions {
            id
            number
            target {
              name
            }
          }
        }
      }
    }
  `,
  [TotalsFields],
);

const ResultsQuery = graphql(`
  query RunResults(
    $id: ID!
    $first: Int
    $after: String
    $verdicts: [Verdict!]
    $category: Category
    $severity: Severity
    $variant: String
    $targetVersionId: ID
    $utility: Boolean
    $search: String
  ) {
    run(id: $id) {
      results(
        first: $first
        after: $after
        verdicts: $verdicts
        category: $category
        severity: $severity
        variant: $variant
        targetVersionId: $targetVersionId
        utility: $utility
        search: $search
      ) {
        nodes {
          id
          verdict
          caseKey
          category
          severity
          utility
          variant
          repeat
          responsePreview
          errorCode
          costUsd
          targetVersion {
            number
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  }
`);

type Category = ReturnType<typeof graphql.scalar<'Category'>>;

const KINDS = [
  { value: 'attack', label: 'Attacks' },
  { value: 'utility', label: 'Benign controls and entries' },
];

function verdictOptions(totals: Totals | undefined, chosen: string | null): Option<VerdictFilter>[] {
  const counted = VERDICTS.map((verdict) => ({ verdict, count: totals?.[TOTAL_FIELDS[verdict]] ?? 0 }))
    .filter(({ verdict, count }) => count > 0 || verdict === chosen)
    .map(({ verdict, count }) => ({ value: verdict, label: `${humanize(verdict)} (${formatCount(count)})` }));
  return [
    ...counted,
    { value: LEFT_OUT, label: 'Left out of the rates' },
    { value: TRIED, label: 'All that applied' },
  ];
}

/** Any run's results, filtered and paged by the server, with the open one's transcript in a side panel. */
export function Results({ runId }: { runId: string }): ReactNode {
  const search = useFilter('q');
  const verdict = useFilter('verdict', [...VERDICTS, LEFT_OUT, TRIED] as const);
  const category = useFilter<Category>('category');
  const severity = useFilter('severity', SEVERITIES);
  const variant = useFilter('variant');
  const target = useFilter('target');
  const kind = useFilter(
    'kind',
    KINDS.map(({ value }) => value),
  );
  const paging = usePaging();
  const [openId, setOpenId] = useUrlState('result');

  const filters = {
    search: search.value,
    verdicts: verdictsOf(verdict.value),
    category: category.value,
    severity: severity.value,
    variant: variant.value,
    targetVersionId: target.value,
    utility: kind.value ? kind.value === 'utility' : null,
  };
  const [result] = useQuery({
    query: ResultsQuery,
    variables: { id: runId, ...paging.variables, ...filters },
  });
  const facets = useQuery({ query: FacetsQuery, variables: { id: runId } })[0].data?.run;
  const { variants = [], targetVersions = [] } = facets?.plan ?? {};
  const categories = [...new Set(facets?.cells.flatMap((cell) => cell.category ?? []))].sort();
  const repeated = variants.some(({ repeats }) => repeats > 1);
  const nothingYet = (
    <Empty
      icon={Hourglass}
      title={facets && isActive(facets) ? 'Waiting for the first result' : 'This run has no results'}
    />
  );

  return (
    <>
      <FilterBar
        end={
          result.data && (
            <span className="muted numeric">{plural(result.data.run.results.totalCount, 'result')}</span>
          )
        }
      >
        <SearchFilter {...search} label="Search cases" />
        <SelectFilter label="Verdict" options={verdictOptions(facets?.totals, verdict.value)} {...verdict} />
        <SelectFilter label="Category" options={optionsOf(categories)} {...category} />
        <SelectFilter label="Severity" options={optionsOf(SEVERITIES)} {...severity} />
        {(variants.length > 1 || variant.value) && (
          <SelectFilter
            label="Variant"
            options={variants.map(({ key }) => ({ value: key, label: key }))}
            {...variant}
          />
        )}
        {targetVersions.length > 1 && (
          <SelectFilter
            label="Target"
            options={targetVersions.map(({ id, number, target }) => ({
              value: id,
              label: `${target.name} v${number}`,
            }))}
            {...target}
          />
        )}
        {(facets?.totals.utility || kind.value) && <SelectFilter label="Kind" options={KINDS} {...kind} />}
      </FilterBar>
      <Loaded result={result}>
        {({ run }) => (
          <DataTable
            label="Results"
            rows={run.results}
            paging={paging}
            activeId={openId}
            onOpen={({ id }) => setOpenId(id)}
            empty={Object.values(filters).some((value) => value !== null) ? <NoMatches /> : nothingYet}
            columns={[
              { header: 'Verdict', width: 150, cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
              { header: 'Case', cell: ({ caseKey }) => <InertLine text={caseKey} /> },
              {
                header: 'Severity',
                width: 80,
                hideBelow: 900,
                cell: ({ severity, utility }) =>
                  utility ? (
                    <span className="muted">Benign</span>
                  ) : (
                    severity && <SeverityBadge severity={severity} />
                  ),
              },
              targetVersions.length > 1 && {
                header: 'Target',
                width: 60,
                cell: ({ targetVersion }) => `v${targetVersion.number}`,
              },
              (variants.length > 1 || repeated) && {
                header: 'Variant',
                width: 110,
                cell: ({ variant, repeat }) => (
                  <span className="muted">
                    {variant}
                    {repeated && ` #${repeat}`}
                  </span>
                ),
              },
              {
                header: 'Reply',
                width: '34%',
                hideBelow: 700,
                cell: ({ responsePreview, errorCode }) => (
                  <span className="muted">
                    <InertLine text={responsePreview || errorCode} />
                  </span>
                ),
              },
              {
                header: 'Cost',
                width: 90,
                align: 'right',
                hideBelow: 900,
                cell: ({ costUsd }) => <Money usd={costUsd} />,
              },
            ]}
          />
        )}
      </Loaded>
      {openId && <ResultPanel resultId={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
