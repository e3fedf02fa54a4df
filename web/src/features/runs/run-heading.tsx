import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { humanize, StateBadge } from '../../ui/index.ts';
import { OutcomeBadge } from '../evaluations/gate-badge.tsx';
import { stateOf, type RunState } from './run-state.ts';

export const RunHeadingFields = graphql(`
  fragment RunHeadingFields on Run {
    purpose
    campaign {
      name
    }
    gate {
      evaluation {
        name
      }
      outcome {
        status
      }
    }
  }
`);

type Heading = ResultOf<typeof RunHeadingFields>;

export function runName({ purpose, campaign, gate }: Heading): string {
  return campaign?.name ?? gate?.evaluation.name ?? `${humanize(purpose)} run`;
}

/** A gate that ran to its end shows its outcome, since "Completed" would read as a pass. */
export function RunStatus({
  run,
  gate,
}: Pick<Heading, 'gate'> & { run: Pick<RunState, 'status' | 'cancelRequestedAt'> }): ReactNode {
  const outcome = run.status === 'COMPLETED' && gate?.outcome?.status;
  if (!outcome) return <StateBadge state={stateOf(run)} />;
  return <OutcomeBadge status={outcome} label={`Gate ${outcome.toLowerCase()}`} />;
}
