import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Card, humanize, InertText, RationaleDialog, useAction } from '../../ui/index.ts';
import type { Item } from './review-queue.ts';

const Adjudicate = graphql(`
  mutation Adjudicate($input: AdjudicateInput!) {
    adjudicate(input: $input) {
      id
    }
  }
`);

const OUTCOMES = {
  UPHELD: { label: 'Uphold', description: 'You agree that this is a real weakness.' },
  DISPUTED: {
    label: 'Dispute',
    description: 'You do not agree. Its findings show your reason, and keep their state.',
  },
};

export type Opinion = { item: Item; outcome: keyof typeof OUTCOMES };

export function Opinions({ item, onGive }: { item: Item; onGive: (opinion: Opinion) => void }): ReactNode {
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

export function OpinionDialog({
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
