import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import {
  DataTable,
  Empty,
  FilterBar,
  InertLine,
  KeyHints,
  Loaded,
  optionsOf,
  Page,
  Segmented,
  SeverityBadge,
  Time,
  useFilter,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { FindingPanel } from './finding-panel.tsx';
import { OpinionDialog, Opinions, type Opinion } from './opinions.tsx';
import { QueueQuery } from './review-queue.ts';
import { FINDINGS_CRUMB } from './vocabulary.ts';

const STATES = ['PENDING', 'UPHELD', 'DISPUTED'] as const;

export default function ReviewPage(): ReactNode {
  const state = useFilter('state', STATES);
  const paging = usePaging();
  const [openId, setOpenId] = useUrlState('open');
  const [opinion, setOpinion] = useState<(Opinion & { nextId: string | null }) | null>(null);
  const [result] = useQuery({
    query: QueueQuery,
    variables: { state: state.value ?? 'PENDING', ...paging.variables },
  });
  const items = result.data?.adjudicationItems.nodes ?? [];
  const open = items.find(({ id }) => id === openId);
  const give = ({ item, outcome }: Opinion): void => {
    if (item.viewerCanAdjudicate)
      setOpinion({ item, outcome, nextId: items[items.indexOf(item) + 1]?.id ?? null });
  };
  return (
    <Page
      title="Review queue"
      crumbs={[FINDINGS_CRUMB]}
      description="A second opinion on each confirmed weakness. The variants of one case share an item."
    >
      <FilterBar>
        <Segmented label="State" options={optionsOf(STATES)} {...state} />
        {items.some(({ viewerCanAdjudicate }) => viewerCanAdjudicate) && (
          <KeyHints keys={{ 'j k': 'move', u: 'uphold', d: 'dispute' }} />
        )}
      </FilterBar>
      <Loaded result={result}>
        {({ adjudicationItems }) => (
          <DataTable
            label="Adjudication items"
            rows={adjudicationItems}
            paging={paging}
            activeId={open?.id}
            onOpen={({ id }) => setOpenId(id)}
            shortcuts={{
              u: (item) => give({ item, outcome: 'UPHELD' }),
              d: (item) => give({ item, outcome: 'DISPUTED' }),
            }}
            empty={
              <Empty icon={Scale} title={`Nothing is ${(state.value ?? 'pending').toLowerCase()}`}>
                Confirming a finding puts it in this queue.
              </Empty>
            }
            columns={[
              {
                header: 'Severity',
                width: 84,
                cell: ({ findings: [first] }) => first && <SeverityBadge severity={first.severity} />,
              },
              { header: 'Case', cell: ({ caseKey }) => <InertLine text={caseKey} /> },
              {
                header: 'Variants',
                width: '25%',
                cell: ({ findings }) => (
                  <InertLine text={findings.map(({ variant }) => variant).join(', ')} />
                ),
              },
              { header: 'Confirmed by', width: 150, hideBelow: 900, cell: ({ openedBy }) => openedBy.name },
              { header: 'Since', width: 90, cell: ({ openedAt }) => <Time at={openedAt} /> },
            ]}
          />
        )}
      </Loaded>
      {open?.findings[0] && (
        <FindingPanel findingId={open.findings[0].id} onClose={() => setOpenId(null)}>
          <Opinions item={open} onGive={give} />
        </FindingPanel>
      )}
      {opinion && (
        <OpinionDialog
          {...opinion}
          onDone={() => openId && setOpenId(opinion.nextId)}
          onClose={() => setOpinion(null)}
        />
      )}
    </Page>
  );
}
