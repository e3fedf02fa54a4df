import { CircleCheck, CircleHelp, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { Badge, humanize, StateBadge } from '../../ui/index.ts';

export const LOOKS = {
  PASSED: { tone: 'good', icon: CircleCheck },
  FAILED: { tone: 'danger', icon: CircleX },
  INCOMPLETE: { tone: 'warning', icon: CircleHelp },
  UNAVAILABLE: { tone: 'warning', icon: CircleHelp },
} as const;

export function OutcomeBadge({
  status,
  label = humanize(status),
}: {
  status: keyof typeof LOOKS;
  label?: string;
}): ReactNode {
  return <Badge {...LOOKS[status]}>{label}</Badge>;
}

export const GateStateFields = graphql(`
  fragment GateState on Gate {
    id
    outcome {
      status
    }
    run {
      status
      createdAt
    }
    targetVersion {
      id
      number
      target {
        name
      }
    }
  }
`);

export function GateBadge({ gate: { outcome, run } }: { gate: ResultOf<typeof GateStateFields> }): ReactNode {
  return outcome ? <OutcomeBadge status={outcome.status} /> : <StateBadge state={run.status} />;
}
