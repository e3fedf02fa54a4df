import { Ban, Download, Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Slot } from '../../app/slot.tsx';
import { Button, download, failureOf, Menu, plural, useToast, useUrlState } from '../../ui/index.ts';
import { reviewBlocker } from './case-panel.tsx';
import type { PackVersion } from './operations.ts';
import { ReviewPackDialog } from './review-pack-dialog.tsx';
import { CaseDialog, useRevision } from './revision.tsx';

const ExportQuery = graphql(`
  query ExportPackVersion($id: ID!) {
    riskPackVersion(id: $id) {
      yaml
    }
  }
`);

export function VersionActions({ version }: { version: PackVersion }): ReactNode {
  const { id, pack, number, state, counts } = version;
  const [dialog, setDialog] = useUrlState('dialog');
  const revision = useRevision(version, true);
  const client = useClient();
  const toast = useToast();
  const cannotRevise = !version.viewerCanRevise && 'A viewer cannot change packs.';
  const close = (): void => setDialog(null);

  async function exportYaml(): Promise<void> {
    const { data, error } = await client.query(ExportQuery, { id });
    if (error) toast(failureOf(error).message, 'failed');
    else if (data) download(`${pack.name}-v${number}.yaml`, data.riskPackVersion.yaml);
  }

  return (
    <>
      <Slot name="pack.actions" props={{ packId: pack.id }} />
      <Menu
        items={[
          { label: 'Add a case', icon: Plus, closedBecause: cannotRevise, onSelect: () => setDialog('add') },
          {
            label: 'Upload a new version',
            icon: Upload,
            closedBecause: cannotRevise,
            to: `/packs/new?pack=${pack.id}`,
          },
          { label: 'Export as YAML', icon: Download, onSelect: () => void exportYaml() },
          state === 'DRAFT' && {
            label: 'Reject this version',
            icon: Ban,
            closedBecause: reviewBlocker(version),
            onSelect: () => setDialog('reject'),
          },
        ]}
      />
      {state === 'APPROVED' && (
        <Button
          variant="primary"
          to={`/campaigns/new?packVersion=${id}`}
          closedBecause={!version.viewerCanRevise && 'A viewer cannot create campaigns.'}
        >
          Use in a campaign
        </Button>
      )}
      {state === 'DRAFT' &&
        (counts.rejected > 0 && counts.proposed === 0 ? (
          <Button
            variant="primary"
            pending={revision.pending}
            closedBecause={
              cannotRevise ||
              (counts.approved === 0 && 'Every case was rejected. Edit one, or upload a new version.')
            }
            onClick={() => void revision.revise({})}
          >
            Continue without {plural(counts.rejected, 'rejected case')}
          </Button>
        ) : (
          <Button
            variant="primary"
            closedBecause={version.approvalBlocker}
            onClick={() => setDialog('approve')}
          >
            Approve pack
          </Button>
        ))}
      {dialog === 'add' && !cannotRevise && <CaseDialog version={version} onClose={close} />}
      {dialog === 'approve' && <ReviewPackDialog version={version} decision="APPROVE" onClose={close} />}
      {dialog === 'reject' && <ReviewPackDialog version={version} decision="REJECT" onClose={close} />}
    </>
  );
}
