import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/index.ts';

export default function TargetAction({ versionId }: { versionId: string }): ReactNode {
  return (
    <Button icon={FlaskConical} to={`/playground?version=${versionId}`}>
      Playground
    </Button>
  );
}
