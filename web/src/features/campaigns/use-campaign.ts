import { useParams } from 'react-router';
import { useQuery, type UseQueryState } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useUrlState } from '../../ui/index.ts';
import { CampaignVersionFields } from './campaign-version.ts';

const CampaignQuery = graphql(
  `
    query CampaignAtVersion($id: ID!, $versionId: ID!, $pinned: Boolean!) {
      campaign(id: $id) {
        id
        latestVersion {
          ...CampaignVersionFields
        }
        approvedVersion {
          ...CampaignVersionFields
        }
      }
      campaignVersion(id: $versionId) @include(if: $pinned) {
        ...CampaignVersionFields
      }
    }
  `,
  [CampaignVersionFields],
);

export type CampaignData = ResultOf<typeof CampaignQuery>;

/** The campaign that the path names, with the version that `?version=` names, if any. */
export function useCampaign(): UseQueryState<CampaignData> {
  const { id = '' } = useParams();
  const [versionId] = useUrlState('version');
  return useQuery({
    query: CampaignQuery,
    variables: { id, versionId: versionId ?? '', pinned: Boolean(versionId) },
  })[0];
}
