import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { TargetVersionFields } from '../../artifacts/target-version.ts';
import { EvidenceFields } from '../../runs/result-evidence.tsx';
import { RunStateFields, type Totals } from '../../runs/run-state.ts';
import { TOTAL_FIELDS, VERDICTS, type Verdict } from '../../runs/verdicts.ts';

export const TryQuery = graphql(
  `
    query PlaygroundTry($id: ID!) {
      playgroundTry(id: $id) {
        id
        findingId
        definition
        targetHash
        snapshotHash
        viewerCanSave
        basedOn {
          ...TargetVersionFields
        }
        savedVersion {
          id
          number
          target {
            id
          }
        }
        run {
          ...RunStateFields
        }
      }
    }
  `,
  [TargetVersionFields, RunStateFields],
);

export type Try = ResultOf<typeof TryQuery>['playgroundTry'];

export const WorstResultQuery = graphql(
  `
    query PlaygroundResult($id: ID!, $verdict: Verdict!) {
      run(id: $id) {
        results(first: 1, verdicts: [$verdict]) {
          nodes {
            ...ResultEvidenceFields
          }
        }
      }
    }
  `,
  [EvidenceFields],
);

/** One bad repeat is the try's verdict. */
export function worstOf(totals: Totals): { verdict: Verdict; count: number } | null {
  const verdict = VERDICTS.find((each) => totals[TOTAL_FIELDS[each]] > 0);
  return verdict ? { verdict, count: totals[TOTAL_FIELDS[verdict]] } : null;
}

interface Linkable {
  id: string;
  findingId: string | null;
  attackCase: { id: string };
  basedOn: { id: string };
}

export function tryLink({ id, findingId, attackCase, basedOn }: Linkable): string {
  const subject = findingId ? `finding=${findingId}` : `case=${attackCase.id}`;
  return `/playground?${subject}&version=${basedOn.id}&try=${id}`;
}
