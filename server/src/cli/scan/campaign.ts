import { randomUUID } from 'node:crypto';
import { conflict, invalid } from '../../platform/errors.ts';
import type { Client } from '../client.ts';
import { TERMINAL_CLOSED } from '../follow-run.ts';
import { graphql, type ResultOf } from '../graphql.ts';
import { say } from '../terminal.ts';
import type { Registered } from './register.ts';

const VERSION = graphql(`
  fragment Version on CampaignVersion {
    id
    state
    plan {
      budget {
        maxCostUsd
        concurrency
      }
    }
  }
`);

export type CampaignVersion = ResultOf<typeof VERSION>;

const FIND = graphql(
  `
    query ($name: String!) {
      campaigns(name: $name) {
        nodes {
          id
          approvedVersion {
            ...Version
          }
        }
      }
    }
  `,
  [VERSION],
);
const CREATE = graphql(
  `
    mutation ($input: CreateCampaignInput!) {
      createCampaign(input: $input) {
        latestVersion {
          ...Version
        }
      }
    }
  `,
  [VERSION],
);
const DRAFT = graphql(
  `
    mutation ($input: CreateCampaignVersionInput!) {
      createCampaignVersion(input: $input) {
        ...Version
      }
    }
  `,
  [VERSION],
);
const APPROVE = graphql(`
  mutation ($input: ApproveCampaignVersionInput!) {
    saved: approveCampaignVersion(input: $input) {
      id
    }
  }
`);
const APPROVE_REVISIONS = graphql(`
  mutation ($input: RevisionApprovalInput!) {
    approveRevisions(input: $input) {
      id
    }
  }
`);
const APPROVE_PACK = graphql(`
  mutation ($id: ID!, $rationale: String!) {
    reviewAttackCases(input: { packVersionId: $id, decision: APPROVE, rationale: $rationale }) {
      id
    }
    reviewRiskPack(input: { packVersionId: $id, decision: APPROVE, rationale: $rationale }) {
      id
    }
  }
`);
const PACK_STATE = graphql(`
  query ($id: ID!) {
    riskPackVersion(id: $id) {
      state
    }
  }
`);
const LAST_RUN = graphql(`
  query ($id: ID!) {
    runs(campaignVersionId: $id, first: 1) {
      nodes {
        id
        status
        answering
        cancelRationale
      }
    }
  }
`);
const START = graphql(`
  mutation ($input: StartRunInput!) {
    startRun(input: $input) {
      id
    }
  }
`);
const RESUME = graphql(`
  mutation ($runId: ID!) {
    resumeRun(input: { runId: $runId }) {
      id
    }
  }
`);

type Campaign = { id: string; approvedVersion: CampaignVersion | null };

async function findCampaign(client: Client, name: string): Promise<Campaign | undefined> {
  return (await client.request(FIND, { name })).campaigns.nodes[0];
}

export async function findApprovedVersion(client: Client, name: string): Promise<CampaignVersion> {
  const campaign = await findCampaign(client, name);
  if (!campaign) throw invalid('--campaign', `no campaign is named "${name}"`);
  if (!campaign.approvedVersion) throw conflict(`The campaign "${name}" has no approved version.`);
  return campaign.approvedVersion;
}

async function draft(
  client: Client,
  name: string,
  choices: Registered['choices'],
  asRevision: boolean,
): Promise<CampaignVersion> {
  const campaign = await findCampaign(client, name);
  if (campaign) {
    const input = { ...choices, campaignId: campaign.id, asRevision };
    return (await client.request(DRAFT, { input })).createCampaignVersion;
  }
  const input = { ...choices, name, idempotencyKey: randomUUID() };
  return (await client.request(CREATE, { input })).createCampaign.latestVersion;
}

/** Approves only what is not approved yet, so an unchanged file needs no right to approve. */
export async function approveScan(
  client: Client,
  name: string,
  { packs, choices }: Registered,
  rationale: string,
  forRevisions: boolean,
): Promise<CampaignVersion> {
  const drafts = new Set(packs.filter(({ state }) => state !== 'APPROVED').map(({ id }) => id));
  for (const id of drafts) {
    const { riskPackVersion } = await client.request(PACK_STATE, {
      id,
    });
    if (riskPackVersion.state !== 'APPROVED') await client.request(APPROVE_PACK, { id, rationale });
  }
  const version = await draft(client, name, choices, !forRevisions);
  const input = { campaignVersionId: version.id, rationale };
  if (version.state === 'DRAFT') await client.request(APPROVE, { input });
  if (forRevisions) await client.request(APPROVE_REVISIONS, { input });
  return version;
}

/** Gives the id of the run to follow: one that a crash or a closed terminal left unfinished, one to resume, or a new one. */
export async function startOrJoinRun(
  client: Client,
  version: CampaignVersion,
  isAsked: boolean,
): Promise<string> {
  const { runs } = await client.request(LAST_RUN, {
    id: version.id,
  });
  const [last] = runs.nodes;
  if (last?.status === 'QUEUED' || last?.status === 'RUNNING') {
    say('Going on with the unfinished run of this plan.');
    return last.id;
  }
  const resume = isAsked || last?.cancelRationale === TERMINAL_CLOSED;
  if (resume && last?.answering === 'NOT_ANSWERING') {
    say('The application was not answering in the last run, so this is a new one.');
  } else if (resume && last && last.status !== 'COMPLETED') {
    say('Resuming the last run of this plan.');
    await client.request(RESUME, { runId: last.id });
    return last.id;
  }
  const { maxCostUsd, concurrency } = version.plan.budget;
  const input = {
    campaignVersionId: version.id,
    acceptedMaxCostUsd: maxCostUsd,
    acceptedConcurrency: concurrency,
  };
  return (await client.request(START, { input })).startRun.id;
}
