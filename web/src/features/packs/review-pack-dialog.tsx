import type { ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import {
  DescriptionList,
  formatCount,
  Hash,
  humanize,
  plural,
  RationaleDialog,
  useAction,
} from '../../ui/index.ts';
import type { PackVersion } from './operations.ts';

const ReviewPack = graphql(`
  mutation ReviewRiskPack($input: ReviewRiskPackInput!) {
    reviewRiskPack(input: $input) {
      id
    }
  }
`);

interface ReviewPackDialogProps {
  version: PackVersion;
  decision: 'APPROVE' | 'REJECT';
  onClose: () => void;
}

export function ReviewPackDialog({ version, decision, onClose }: ReviewPackDialogProps): ReactNode {
  const isApproval = decision === 'APPROVE';
  const action = useAction(ReviewPack, { done: isApproval ? 'Pack approved' : 'Version rejected' });
  const { total, controls, redacted } = version.counts;
  return (
    <RationaleDialog
      title={`${humanize(decision)} ${version.pack.name} v${version.number}`}
      description={
        isApproval
          ? 'Campaigns may then run exactly these cases. Any change needs a new version.'
          : 'No campaign can ever use this version. It stays on record.'
      }
      submitLabel={isApproval ? 'Approve pack' : 'Reject version'}
      submitVariant={isApproval ? 'primary' : 'danger'}
      closedBecause={isApproval && version.approvalBlocker}
      action={action}
      onSubmit={(rationale) => action.run({ input: { packVersionId: version.id, decision, rationale } })}
      onClose={onClose}
    >
      <DescriptionList
        items={[
          ['Cases', `${plural(total - controls, 'attack')} and ${plural(controls, 'control')}`],
          [
            'Categories',
            version.categories
              .map(({ category, count }) => `${humanize(category)} (${formatCount(count)})`)
              .join(', '),
          ],
          ['Redaction', `Rule set ${version.redactionVersion} changed ${plural(redacted, 'case')}`],
          ['Taxonomy', version.taxonomyVersion.replaceAll('+', ', ')],
          ['Stored by', version.createdBy.name],
          ['Hash', <Hash value={version.contentHash} />],
        ]}
      />
    </RationaleDialog>
  );
}
