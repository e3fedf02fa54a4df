import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../../app/graphql.ts';
import { Loaded, Page, useAction, useUrlState } from '../../ui/index.ts';
import { draftOf } from './campaign-draft.ts';
import { CampaignForm } from './campaign-form.tsx';
import { campaignLink } from './campaign-version.ts';
import { useCampaign } from './use-campaign.ts';

const CreateVersion = graphql(`
  mutation CreateCampaignVersionForm($input: CreateCampaignVersionInput!) {
    createCampaignVersion(input: $input) {
      id
      campaign {
        id
      }
    }
  }
`);

/** `?target=` swaps in another target version, as after a fix. */
export default function EditCampaignPage(): ReactNode {
  const action = useAction(CreateVersion);
  const navigate = useNavigate();
  const [target] = useUrlState('target');
  return (
    <Loaded result={useCampaign()}>
      {({ campaign, campaignVersion }) => {
        const base = campaignVersion ?? campaign.latestVersion;
        const approved = campaign.approvedVersion;
        return (
          <Page
            title="New version"
            medium
            crumbs={[
              { label: 'Campaigns', to: '/campaigns' },
              { label: base.campaign.name, to: campaignLink(base) },
            ]}
            description={approved && `Version ${approved.number} stays approved until this draft is.`}
          >
            <CampaignForm
              initial={{ ...draftOf(base), ...(target && { target }) }}
              base={base}
              action={action}
              onSubmit={async (choices) => {
                const data = await action.run({ input: { ...choices, campaignId: campaign.id } });
                if (data) await navigate(campaignLink(data.createCampaignVersion));
              }}
            />
          </Page>
        );
      }}
    </Loaded>
  );
}
