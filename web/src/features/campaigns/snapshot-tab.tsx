import type { ReactNode } from 'react';
import { Card, DescriptionList, Loaded, Section, Split, Time } from '../../ui/index.ts';
import type { CampaignVersion } from './campaign-version.ts';
import { EstimateSummary, useVersionEstimate } from './estimate.tsx';
import { SnapshotDiff } from './snapshot-diff.tsx';
import { Snapshot } from './snapshot.tsx';

export function Frozen({
  version,
  approved,
}: {
  version: CampaignVersion;
  approved: CampaignVersion | null;
}): ReactNode {
  const history = (
    <Card title={`Version ${version.number}`}>
      <DescriptionList
        items={[
          [
            'Drafted',
            <>
              {version.createdBy.name}, <Time at={version.createdAt} />
            </>,
          ],
          [
            'Approved',
            version.approvedBy ? (
              <>
                {version.approvedBy.name}, <Time at={version.approvedAt} />
              </>
            ) : (
              'Not yet'
            ),
          ],
          ['Rationale', version.approvalRationale],
        ]}
      />
    </Card>
  );
  return (
    <Split aside={history}>
      <Loaded result={useVersionEstimate(version.id)}>
        {({ campaignVersion }) => (
          <EstimateSummary estimate={campaignVersion.estimate} ceilingUsd={version.plan.budget.maxCostUsd} />
        )}
      </Loaded>
      {version.state === 'DRAFT' && approved && (
        <Section title={`Changes against the approved v${approved.number}`}>
          <SnapshotDiff before={approved} after={version} />
        </Section>
      )}
      <Snapshot version={version} />
    </Split>
  );
}
