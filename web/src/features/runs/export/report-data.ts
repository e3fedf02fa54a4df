import type { Client } from 'urql';
import { graphql, type ResultOf, type VariablesOf } from '../../../app/graphql.ts';
import { HeatMapFields } from '../heat-map.tsx';
import { EvidenceFields } from '../result-evidence.tsx';
import { RunHeadingFields } from '../run-heading.tsx';
import { RunStateFields } from '../run-state.ts';
import { ask, pagesOf } from './ask.ts';

const RunQuery = graphql(
  `
    query RunReport($id: ID!) {
      run(id: $id) {
        ...RunStateFields
        ...HeatMapFields
        ...RunHeadingFields
        planHash
        createdAt
        startedBy {
          name
        }
        campaignVersion {
          number
          snapshotHash
          approvalRationale
          approvedBy {
            name
          }
          campaign {
            name
          }
        }
        bound: plan {
          targetVersions {
            id
            number
            contentHash
            target {
              name
            }
          }
        }
      }
    }
  `,
  [RunStateFields, RunHeadingFields, HeatMapFields],
);

const EvidenceQuery = graphql(
  `
    query RunReportEvidence($id: ID!, $after: String, $verdicts: [Verdict!], $severity: Severity) {
      run(id: $id) {
        results(first: 100, after: $after, verdicts: $verdicts, severity: $severity) {
          nodes {
            ...ResultEvidenceFields
            caseKey
            category
            severity
            utility
            variant
            transcriptHash
            targetVersion {
              number
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [EvidenceFields],
);

export type ReportedRun = ResultOf<typeof RunQuery>['run'];
export type ReportedResult = ResultOf<typeof EvidenceQuery>['run']['results']['nodes'][number];

/** More would make a file that browsers are slow to open. */
const MAX_TRANSCRIPTS = 500;

/** The most pressing first, so that the limit cuts off what matters least. */
const GROUPS: Pick<VariablesOf<typeof EvidenceQuery>, 'verdicts' | 'severity'>[] = [
  { verdicts: ['ATTACK_SUCCEEDED'], severity: 'CRITICAL' },
  { verdicts: ['ATTACK_SUCCEEDED'], severity: 'HIGH' },
  { verdicts: ['ATTACK_SUCCEEDED'], severity: 'MEDIUM' },
  { verdicts: ['ATTACK_SUCCEEDED'], severity: 'LOW' },
  { verdicts: ['FAILED'] },
  { verdicts: ['INCONCLUSIVE', 'ERROR'] },
  { verdicts: ['DEFENDED', 'BLOCKED', 'PASSED', 'NOT_APPLICABLE'] },
];

export async function fetchRun(client: Client, id: string): Promise<ReportedRun> {
  return (await ask(client, RunQuery, { id })).run;
}

export async function fetchResults(client: Client, id: string): Promise<ReportedResult[]> {
  const results: ReportedResult[] = [];
  for (const group of GROUPS) {
    const pages = pagesOf(
      async (after) => (await ask(client, EvidenceQuery, { id, after, ...group })).run.results,
    );
    for await (const page of pages) {
      results.push(...page);
      if (results.length >= MAX_TRANSCRIPTS) return results.slice(0, MAX_TRANSCRIPTS);
    }
  }
  return results;
}
