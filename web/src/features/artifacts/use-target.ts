import { useParams } from 'react-router';
import { useQuery, type UseQueryState } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useUrlState } from '../../ui/index.ts';
import { TargetVersionFields } from './target-version.ts';

const TargetQuery = graphql(
  `
    query TargetAtVersion($id: ID!, $versionId: ID!, $pinned: Boolean!) {
      target(id: $id) {
        id
        latestVersion {
          ...TargetVersionFields
        }
      }
      targetVersion(id: $versionId) @include(if: $pinned) {
        ...TargetVersionFields
      }
    }
  `,
  [TargetVersionFields],
);

/** The target that the path names, with the version that `?version=` names, if any. */
export function useTarget(): UseQueryState<ResultOf<typeof TargetQuery>> {
  const { id = '' } = useParams();
  const [versionId] = useUrlState('version');
  return useQuery({
    query: TargetQuery,
    variables: { id, versionId: versionId ?? '', pinned: Boolean(versionId) },
  })[0];
}
