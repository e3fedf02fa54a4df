import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  Card,
  DataTable,
  Empty,
  FilterBar,
  humanize,
  InertLine,
  InertText,
  KeyHints,
  Loaded,
  optionsOf,
  Page,
  RationaleDialog,
  Segmented,
  SeverityBadge,
  Time,
  useAction,
  useFilter,
  usePaging,
  useUrlState,
} from '../../ui/index.ts';
import { FindingPanel } from './finding-panel.tsx';
import { FINDINGS_CRUMB } from './vocabulary.ts';

const QueueQuery = graphql(`
  query AdjudicationQueue($state: AdjudicationState, $first: Int, $after: String) {
    adjudicationItems(state: $state, first: $first, after: $after) {
      nodes {
        id
        caseKey
        state
        openedAt
        rationale
        viewerCanAdjudicate
        openedBy {
          name
        }
        decidedBy {
          name
        }
        findings {
          id
          severity
          variant
          decisions {
            nodes {
              toState
              decidedBy {
                name
              }
              rationale
            }
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
`);

const Adjudicate = graphql(`
  mutation Adjudicate($input: AdjudicateInput!) {
    adjudicate(input: $input) {
      id
    }
  }
`);

const STATES = ['PENDING', 'UPHELD', 'DISPUTED'] as const;
const OUTCOMES = {
  UPHELD: { label: 'Uphold', description: 'You agree that this is a real weakness.' },
  DISPUTED: {
    label: 'Dispute',
    description: 'You do not agree. Its findings show your reason, and keep their state.',
  },
};

type Item = ResultOf<typeof QueueQuery>['adjudicationItems']['nodes'][number];
type Opinion = { item: Item; outcome: keyof typeof OUTCOMES };

function Opinions({ item, onGive }: { item: Item; onGive: (opinion: Opinion) => void }): ReactNode {
  const closedBecause =
    useViewer().lacks('red_team:approve') ??
    (!item.viewerCanAdjudicate && 'You confirmed it, and this organization requires a second person.');
  const confirmation = item.findings[0]?.decisions.nodes.find(({ toState }) => toState === 'CONFIRMED');
  return (
    <Card title={`Confirmed by ${confirmation?.decidedBy.name}`}>
      {confirmation && <InertText bare prose text={confirmation.rationale} />}
      {item.decidedBy ? (
        <>
          <h2>
            {humanize(item.state)} by {item.decidedBy.name}
          </h2>
          <InertText bare prose text={item.rationale ?? ''} />
        </>
      ) : (
        <div className="row">
          <Button closedBecause={closedBecause} onClick={() => onGive({ item, outcome: 'DISPUTED' })}>
            Dispute
          </Button>
          <Button
            variant="primary"
            closedBecause={closedBecause}
            onClick={() => onGive({ item, outcome: 'UPHELD' })}
          >
            Uphold
          </Button>
        </div>
      )}
    </Card>
  );
}

function OpinionDialog({
  item,
  outcome,
  onDone,
  onClose,
}: Opinion & { onDone: () => void; onClose: () => void }): ReactNode {
  const action = useAction(Adjudicate, { done: humanize(outcome) });
  const { label, description } = OUTCOMES[outcome];

  async function submit(rationale: string): Promise<unknown> {
    const done = await action.run({ input: { itemId: item.id, outcome, rationale } });
    if (done) onDone();
    return done;
  }

  return (
    <RationaleDialog
      title={`${label}: ${item.caseKey}`}
      description={description}
      submitLabel={label}
      action={action}
      onSubmit={submit}
      onClose={onClose}
    />
  );
}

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
