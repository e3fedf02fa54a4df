import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Button, Notice, Page, Section, useUrlState } from '../../ui/index.ts';
import { BacklogCard } from './backlog-card.tsx';
import { CampaignStandings } from './campaign-standings.tsx';
import { CoverageCard } from './coverage-card.tsx';
import { HeatMapCard } from './heat-map-card.tsx';
import { Headline } from './headline.tsx';
import type { OverviewData, TestedCampaign, TrendPoint } from './operations.ts';
import './overview.css';
import { TrendCard } from './trend-card.tsx';

function Untested({ campaign, last }: { campaign: TestedCampaign; last: TrendPoint }): ReactNode {
  const { number, target } = last.targetVersion;
  if (target.latestVersion.number === number) return null;
  return (
    <Notice action={<Button to={`/campaigns/${campaign.id}/edit`}>Update the campaign</Button>}>
      <Link to={`/targets/${target.id}`}>{target.name}</Link> is at v{target.latestVersion.number}, which this
      campaign has not attacked. These figures are of v{number}.
    </Notice>
  );
}

export function Overview({ workspace, spend }: OverviewData): ReactNode {
  const { testedCampaigns: campaigns, backlog, firstSteps } = workspace;
  const [chosenId, choose] = useUrlState('campaign');
  const campaign = campaigns.find(({ id }) => id === chosenId) ?? campaigns[0];
  const last = campaign?.trend.at(-1);
  if (!campaign || !last) return null;
  return (
    <Page
      title="Overview"
      badges={
        campaigns.length > 1 && (
          <select
            className="input select-filter campaign-choice"
            aria-label="Campaign"
            value={campaign.id}
            onChange={(event) => choose(event.target.value)}
          >
            {campaigns.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )
      }
      actions={<Button to={`/campaigns/${campaign.id}`}>Open the campaign</Button>}
    >
      {!firstSteps.run && (
        <Notice
          title="These figures are of the scripted practice target"
          action={
            <Button variant="primary" to="/start">
              Attack your own application
            </Button>
          }
        >
          It is a script, not a model, and says nothing about any real system.
        </Notice>
      )}
      <Untested campaign={campaign} last={last} />
      <Headline campaign={campaign} last={last} backlog={backlog} spend={spend} />
      <div className="overview-grid">
        <TrendCard campaign={campaign} />
        <BacklogCard backlog={backlog} />
        <HeatMapCard point={last} />
        <CoverageCard versionId={last.targetVersion.id} version={`v${last.targetVersion.number}`} />
      </div>
      {campaigns.length > 1 && (
        <Section title="All campaigns">
          <CampaignStandings campaigns={campaigns} />
        </Section>
      )}
    </Page>
  );
}
