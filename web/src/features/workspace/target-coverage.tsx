import type { ReactNode } from 'react';
import { CoverageCard } from './coverage-card.tsx';
import './overview.css';

export default function TargetCoverage({ versionId }: { versionId: string }): ReactNode {
  return (
    <div className="target-coverage">
      <CoverageCard versionId={versionId} version="this version" />
    </div>
  );
}
