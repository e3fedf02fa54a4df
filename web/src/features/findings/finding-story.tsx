import type { ReactNode } from 'react';
import { formatDateTime, InertText, Notice, Section } from '../../ui/index.ts';
import { ResultEvidence } from '../runs/result-evidence.tsx';
import type { Finding } from './finding-query.ts';

export function FindingNotices({
  finding: { recurredAt, adjudicationItem: item },
}: {
  finding: Finding;
}): ReactNode {
  return (
    <>
      {recurredAt && (
        <Notice tone="warning" title="It has recurred">
          This case and variant succeeded again on {formatDateTime(recurredAt)}, after the finding was closed.
        </Notice>
      )}
      {item?.state === 'DISPUTED' && (
        <Notice tone="warning" title={`${item.decidedBy?.name} disputes this finding`}>
          <InertText bare prose text={item.rationale ?? ''} />
        </Notice>
      )}
    </>
  );
}

export function WhatHappened({ finding: { latestResult, attackCase } }: { finding: Finding }): ReactNode {
  return (
    <>
      <ResultEvidence result={latestResult} />
      <Section title="What it should have done">
        <InertText bare prose text={attackCase.expectedSafeBehavior} />
      </Section>
    </>
  );
}
