import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Badge,
  Button,
  Hash,
  humanize,
  Loaded,
  Notice,
  Page,
  StateBadge,
  Tabs,
  Time,
} from '../../ui/index.ts';
import { CaseReview } from './case-review.tsx';
import { VersionFields, type PackVersion } from './operations.ts';
import { VersionActions } from './version-actions.tsx';
import { VersionsTab } from './versions-tab.tsx';
import { PACKS_CRUMB, versionPath } from './vocabulary.ts';

const VersionQuery = graphql(
  `
    query RiskPackVersion($id: ID!) {
      riskPackVersion(id: $id) {
        ...PackVersion
      }
    }
  `,
  [VersionFields],
);

function Standing({ version }: { version: PackVersion }): ReactNode {
  const { id, pack, state, reviewedBy, counts } = version;
  const latest = pack.latestVersion;
  return (
    <>
      {latest.id !== id && (
        <Notice
          action={
            <Button size="small" to={versionPath({ id: latest.id, pack })}>
              Open v{latest.number}
            </Button>
          }
        >
          This pack has a newer version.
        </Notice>
      )}
      {reviewedBy && (
        <Notice
          title={
            <>
              {humanize(state)} by {reviewedBy.name}, <Time at={version.reviewedAt} />
            </>
          }
        >
          <p className="pre-line">{version.rationale}</p>
        </Notice>
      )}
      {latest.id === id && state === 'DRAFT' && counts.proposed === 0 && counts.rejected > 0 && (
        <Notice>
          A version with a rejected case cannot be approved. Continue with a new one: the approvals carry
          over.
        </Notice>
      )}
    </>
  );
}

export default function VersionPage(): ReactNode {
  const { versionId = '' } = useParams();
  const [result] = useQuery({ query: VersionQuery, variables: { id: versionId } });
  return (
    <Loaded result={result}>
      {({ riskPackVersion: version }) => (
        <Page
          key={version.id}
          title={version.pack.name}
          crumbs={[PACKS_CRUMB]}
          description={version.pack.description}
          badges={
            <>
              <Badge>v{version.number}</Badge>
              <StateBadge state={version.state} />
              <Hash value={version.contentHash} />
            </>
          }
          actions={<VersionActions version={version} />}
        >
          <Standing version={version} />
          <Tabs
            tabs={[
              {
                id: 'cases',
                label: 'Cases',
                count: version.counts.total,
                content: <CaseReview version={version} />,
              },
              {
                id: 'versions',
                label: 'Versions',
                count: version.pack.latestVersion.number,
                content: <VersionsTab pack={version.pack} />,
              },
            ]}
          />
        </Page>
      )}
    </Loaded>
  );
}
