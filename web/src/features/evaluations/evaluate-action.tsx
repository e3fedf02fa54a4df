import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewer } from '../../app/viewer.tsx';
import { Button } from '../../ui/index.ts';

export default function EvaluateAction({ datasetId }: { datasetId: string }): ReactNode {
  return (
    <Button
      icon={ListChecks}
      to={`/evaluations?new=evaluation&dataset=${datasetId}`}
      closedBecause={useViewer().lacks('red_team:run')}
    >
      Evaluate
    </Button>
  );
}
