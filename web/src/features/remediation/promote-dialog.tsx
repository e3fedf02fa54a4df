import { useState, type ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { RationaleDialog, useAction } from '../../ui/index.ts';
import type { Finding } from './chain.ts';
import { EvaluationField, USUAL_EVALUATION } from './evaluation-field.tsx';

const Promote = graphql(`
  mutation PromoteRegression($input: PromoteRegressionInput!) {
    promoteRegression(input: $input) {
      id
    }
  }
`);

export function PromoteDialog({ finding, onClose }: { finding: Finding; onClose: () => void }): ReactNode {
  const [evaluation, setEvaluation] = useState(USUAL_EVALUATION);
  const action = useAction(Promote, { done: 'Promoted to a golden case' });
  return (
    <RationaleDialog
      title={`Promote ${finding.caseKey}`}
      description="The latest hit becomes a reviewed candidate and an active golden case, and both are linked."
      submitLabel="Promote"
      action={action}
      onSubmit={(rationale) => action.run({ input: { findingId: finding.id, rationale, ...evaluation } })}
      onClose={onClose}
    >
      <EvaluationField value={evaluation} onChange={setEvaluation} />
    </RationaleDialog>
  );
}
