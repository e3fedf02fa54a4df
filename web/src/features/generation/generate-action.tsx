import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewer } from '../../app/viewer.tsx';
import { Button } from '../../ui/index.ts';

/** The dataset or pack stays in the URL, and is offered when the candidates are imported. */
export default function GenerateAction(from: { datasetId: string } | { packId: string }): ReactNode {
  const into = 'datasetId' in from ? `dataset=${from.datasetId}` : `pack=${from.packId}`;
  return (
    <Button icon={Sparkles} to={`/generations/new?${into}`} closedBecause={useViewer().lacks('red_team:run')}>
      Generate cases
    </Button>
  );
}
