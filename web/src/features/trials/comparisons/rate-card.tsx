import type { ReactNode } from 'react';
import { formatCount, Rate, Section, Stat, Stats } from '../../../ui/index.ts';
import '../trials.css';
import { formatDelta, formatP, testInWords, type RateChange } from './measurement.ts';

function Side({ label, rate }: { label: string; rate: RateChange['baseline'] }): ReactNode {
  return (
    <Stat
      label={label}
      value={<Rate value={rate?.value} low={rate?.low} high={rate?.high} />}
      detail={
        rate ? `${formatCount(rate.count)} of ${formatCount(rate.of)} conclusive` : 'Nothing conclusive'
      }
    />
  );
}

export function RateCard({ title, change }: { title: string; change: RateChange }): ReactNode {
  return (
    <Section title={title}>
      <div className="rate-card">
        <Stats>
          <Side label="Baseline" rate={change.baseline} />
          <Side label="Candidate" rate={change.candidate} />
          <Stat label="Change" value={formatDelta(change.delta)} detail={formatP(change.test)} />
        </Stats>
      </div>
      <p className="muted">{testInWords(change.test)}</p>
    </Section>
  );
}
