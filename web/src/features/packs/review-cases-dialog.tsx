import { useState, type ReactNode } from 'react';
import { FormDialog, plural, TextArea, useAction } from '../../ui/index.ts';
import { describeFilter } from './case-filters.tsx';
import { ReviewCases, type CaseFilter } from './operations.ts';

export interface CaseReview {
  decision: 'APPROVE' | 'REJECT';
  count: number;
  scope: { ids: string[] } | { packVersionId: string; filter: CaseFilter };
}

function describeScope({ scope, count }: CaseReview): string {
  if ('ids' in scope) return count === 1 ? 'The chosen case.' : 'The selected cases.';
  const conditions = describeFilter(scope.filter);
  return conditions.length > 0
    ? `Every proposed case, on all pages, that matches: ${conditions.join(' · ')}.`
    : 'Every proposed case of this version, on all pages.';
}

interface ReviewCasesDialogProps {
  review: CaseReview;
  onDone: () => void;
  onClose: () => void;
}

export function ReviewCasesDialog({ review, onDone, onClose }: ReviewCasesDialogProps): ReactNode {
  const { decision, count, scope } = review;
  const isRejection = decision === 'REJECT';
  const cases = plural(count, 'case');
  const title = `${isRejection ? 'Reject' : 'Approve'} ${cases}`;
  const action = useAction(ReviewCases, { done: `${cases} ${isRejection ? 'rejected' : 'approved'}` });
  const [rationale, setRationale] = useState('');

  async function submit(): Promise<boolean> {
    const data = await action.run({ input: { ...scope, decision, rationale: rationale.trim() || null } });
    if (data) onDone();
    return Boolean(data);
  }

  return (
    <FormDialog
      title={title}
      description={describeScope(review)}
      submitLabel={title}
      submitVariant={isRejection ? 'danger' : 'primary'}
      action={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextArea
        label={isRejection ? 'Rationale' : 'Rationale (optional)'}
        name="rationale"
        required={isRejection}
        rows={2}
        maxLength={4000}
        hint="Recorded on each case with your name, and final. Ctrl+Enter submits."
        value={rationale}
        onChange={setRationale}
      />
    </FormDialog>
  );
}
