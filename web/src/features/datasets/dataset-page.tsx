import { Download, Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { Slot } from '../../app/slot.tsx';
import { useViewer } from '../../app/viewer.tsx';
import {
  Badge,
  Button,
  download,
  FIRST_PAGE,
  formatCount,
  Hash,
  Loaded,
  Menu,
  Notice,
  Page,
  Tabs,
  useAction,
  usePaging,
  useUrlPatch,
  useUrlState,
} from '../../ui/index.ts';
import { VersionHistory } from '../artifacts/version-history.tsx';
import { Entries } from './entries.tsx';
import { DATASETS_CRUMB } from './entry.ts';
import { ExportQuery, VersionFields, type Shown } from './operations.ts';
import { VersionDiff } from './version-diff.tsx';

const DatasetQuery = graphql(
  `
    query DatasetPage($id: ID!, $versionId: ID!, $pinned: Boolean!) {
      dataset(id: $id) {
        id
        name
        description
        latestVersion {
          ...DatasetVersionFields
        }
      }
      datasetVersion(id: $versionId) @include(if: $pinned) {
        ...DatasetVersionFields
      }
    }
  `,
  [VersionFields],
);

const VersionsQuery = graphql(
  `
    query DatasetVersions($id: ID!, $first: Int, $after: String) {
      dataset(id: $id) {
        versions(first: $first, after: $after) {
          nodes {
            ...DatasetVersionFields
          }
          pageInfo {
            hasNextPage
            endCursor
          }
          totalCount
        }
      }
    }
  `,
  [VersionFields],
);

function Versions({ datasetId, version }: Shown): ReactNode {
  const paging = usePaging();
  const [result] = useQuery({ query: VersionsQuery, variables: { id: datasetId, ...paging.variables } });
  return (
    <Loaded result={result}>
      {({ dataset }) => (
        <VersionHistory
          versions={dataset.versions}
          paging={paging}
          shownId={version.id}
          columns={[{ header: 'Entries', width: 100, cell: ({ entryCount }) => formatCount(entryCount) }]}
          diff={(before, after) => <VersionDiff before={before.id} after={after.id} />}
        />
      )}
    </Loaded>
  );
}

function DatasetView({ dataset, datasetVersion }: ResultOf<typeof DatasetQuery>): ReactNode {
  const { id, name, latestVersion } = dataset;
  const version = datasetVersion ?? latestVersion;
  const isOld = version.id !== latestVersion.id;
  const closedBecause =
    useViewer().lacks('red_team:run') || (isOld && 'Only the latest version can be edited.');
  const shown = { datasetId: id, version, closedBecause };
  const patch = useUrlPatch();
  const exporting = useAction(ExportQuery, { toastFailure: true });

  async function save(format: 'CSV' | 'JSONL'): Promise<void> {
    const data = await exporting.run({ id: version.id, format });
    if (data) download(`${name}-v${version.number}.${format.toLowerCase()}`, data.datasetVersion.export);
  }

  const importPath = `/datasets/import?dataset=${id}`;
  const add = (
    <Button
      variant="primary"
      icon={Plus}
      closedBecause={closedBecause}
      onClick={() => patch({ dialog: 'add', tab: null })}
    >
      Add an entry
    </Button>
  );
  const additions = (
    <>
      <Button icon={Upload} closedBecause={closedBecause} to={importPath}>
        Import a file
      </Button>
      {add}
    </>
  );
  const openLatest = (
    <Button size="small" onClick={() => patch({ version: null, ...FIRST_PAGE })}>
      Open v{latestVersion.number}
    </Button>
  );
  return (
    <Page
      title={name}
      crumbs={[DATASETS_CRUMB]}
      description={dataset.description}
      badges={
        <>
          <Badge>v{version.number}</Badge>
          <Hash value={version.contentHash} />
        </>
      }
      actions={
        <>
          <Slot name="dataset.actions" props={{ datasetId: id }} />
          <Menu
            items={[
              { label: 'Import a file', icon: Upload, closedBecause, to: importPath },
              { label: 'Export as CSV', icon: Download, onSelect: () => void save('CSV') },
              { label: 'Export as JSON Lines', icon: Download, onSelect: () => void save('JSONL') },
            ]}
          />
          {add}
        </>
      }
    >
      {isOld && <Notice action={openLatest}>This dataset has a newer version.</Notice>}
      <Tabs
        tabs={[
          {
            id: 'entries',
            label: 'Entries',
            count: version.entryCount,
            content: <Entries shown={shown} emptyAction={additions} />,
          },
          {
            id: 'versions',
            label: 'Versions',
            count: latestVersion.number,
            content: <Versions {...shown} />,
          },
        ]}
      />
    </Page>
  );
}

export default function DatasetPage(): ReactNode {
  const { id = '' } = useParams();
  const [versionId] = useUrlState('version');
  const [result] = useQuery({
    query: DatasetQuery,
    variables: { id, versionId: versionId ?? '', pinned: Boolean(versionId) },
  });
  return <Loaded result={result}>{(data) => <DatasetView {...data} />}</Loaded>;
}
