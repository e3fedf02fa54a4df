import { useState, type ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { Notice, plural, RationaleDialog, TextField, useAction } from '../../ui/index.ts';
import type { FindingRow } from './operations.ts';
import { allows, type Move } from './vocabulary.ts';

const Transition = graphql(`
  mutation TransitionFindings($input: TransitionFindingsInput!) {
    transitionFindings(input: $input) {
      id
    }
  }
`);

export interface DecisionDialogProps {
  move: Move;
  findings: readonly Pick<FindingRow, 'id' | 'caseKey' | 'state' | 'revision' | 'reachableStates'>[];
  onDone?: () => void;
  onClose: () => void;
  children?: ReactNode;
}

export function DecisionDialog({
  move,
  findings,
  onDone,
  onClose,
  children,
}: DecisionDialogProps): ReactNode {
  const [reference, setReference] = useState('');
  const movable = findings.filter((finding) => allows(finding, move));
  const skipped = findings.length - movable.length;
  const action = useAction(Transition, { done: `Decided on ${plural(movable.length, 'finding')}` });

  async function submit(rationale: string): Promise<unknown> {
    const seen = movable.map(({ id, revision }) => ({ findingId: id, expectedRevision: revision }));
    const evidence = reference.trim() ? { reference: reference.trim() } : null;
    const done = await action.run({
      input: { findings: seen, toState: move.toState, rationale, evidence, stepThrough: true },
    });
    if (done) onDone?.();
    return done;
  }

  return (
    <RationaleDialog
      title={`${move.label}: ${findings.length === 1 ? findings[0]?.caseKey : plural(movable.length, 'finding')}`}
      description={move.description}
      submitLabel={move.label}
      closedBecause={movable.length === 0 && 'The current state does not allow this.'}
      action={action}
      onSubmit={submit}
      onClose={onClose}
      extras={
        <TextField
          label="Reference"
          name="evidence"
          maxLength={2000}
          hint="Optional. A ticket, a commit or a link to keep with the decision."
          value={reference}
          onChange={setReference}
        />
      }
    >
      {children}
      {skipped > 0 && movable.length > 0 && (
        <Notice>This leaves out {plural(skipped, 'finding')} whose state does not allow it.</Notice>
      )}
    </RationaleDialog>
  );
}
