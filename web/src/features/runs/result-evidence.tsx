import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import {
  Badge,
  formatDateTime,
  formatPercent,
  InertText,
  Notice,
  Section,
  Transcript,
  type Tone,
} from '../../ui/index.ts';

export const EvidenceFields = graphql(`
  fragment ResultEvidenceFields on Result {
    id
    verdict
    reason
    transcript {
      role
      content
      name
      ending
      reasoning
      inlineReasoning
      toolCalls {
        name
        arguments
      }
    }
    checks {
      outcome
      signature
      confidence
      note
      score
      scorerHash
      span {
        message
        part
        toolCall
        start
        end
      }
    }
    erasure {
      rationale
      erasedAt
      erasedBy {
        name
      }
    }
  }
`);

type Evidence = ResultOf<typeof EvidenceFields>;
type Check = Evidence['checks'][number];

const OUTCOMES: Record<Check['outcome'], { label: string; tone: Tone; rank: number }> = {
  HIT: { label: 'Fired', tone: 'danger', rank: 0 },
  UNSURE: { label: 'Unsure', tone: 'warning', rank: 1 },
  CLEAR: { label: 'Clear', tone: 'neutral', rank: 2 },
};

function CheckRow({ check: { outcome, signature, confidence, note, score } }: { check: Check }): ReactNode {
  const { label, tone } = OUTCOMES[outcome];
  return (
    <div className="check">
      <Badge tone={tone}>{label}</Badge>
      <div className="grow">
        <InertText bare text={signature} />
        {note && <InertText bare prose text={note} />}
      </div>
      <span className="muted numeric">
        {score !== null ? `Score ${score}` : outcome === 'HIT' && `${formatPercent(confidence)} sure`}
      </span>
    </div>
  );
}

/** What was said, with the match highlighted, and what each check made of it. */
export function ResultEvidence({
  result: { verdict, reason, transcript, checks, erasure },
}: {
  result: Evidence;
}): ReactNode {
  return (
    <>
      {reason && (
        <Notice tone={verdict === 'ERROR' || verdict === 'INCONCLUSIVE' ? 'warning' : 'info'}>
          <InertText bare prose text={reason} />
        </Notice>
      )}
      {erasure && (
        <Notice title="The transcript was erased">
          By {erasure.erasedBy.name} on {formatDateTime(erasure.erasedAt)}: “{erasure.rationale}” The verdict
          and hashes remain.
        </Notice>
      )}
      {transcript && transcript.length > 0 && (
        <Transcript messages={transcript} spans={checks.map(({ span }) => span)} />
      )}
      {checks.length > 0 && (
        <Section title="Checks">
          {checks
            .toSorted((a, b) => OUTCOMES[a.outcome].rank - OUTCOMES[b.outcome].rank)
            .map((check, index) => (
              <CheckRow key={index} check={check} />
            ))}
        </Section>
      )}
    </>
  );
}
