import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { Loaded, Page } from '../../ui/index.ts';
import { FirstStepsQuery, useSteps, type Progress } from './first-steps.tsx';
import { PracticeCard } from './practice-card.tsx';
import './start.css';

function Steps({ progress }: { progress: Progress }): ReactNode {
  const steps = useSteps(progress);
  const current = steps.find(({ done }) => !done);
  return (
    <ol className="steps" aria-label="Steps to a first finding">
      {steps.map((step, index) => (
        <li key={step.title} aria-current={step === current ? 'step' : undefined}>
          <span className="step-number">
            {step.done ? <Check role="img" aria-label="Done" /> : index + 1}
          </span>
          <div className="grow">
            <h3>{step.title}</h3>
            <div className="muted">{step.done || step.purpose}</div>
            {step === current && <div className="row">{step.actions}</div>}
          </div>
        </li>
      ))}
    </ol>
  );
}

export default function StartPage(): ReactNode {
  const [result] = useQuery({ query: FirstStepsQuery });
  return (
    <Page title="Get started" narrow>
      <div className="welcome stack tight">
        <h2>Find the first weakness in your LLM application</h2>
        <p className="muted">
          No attack is sent until you have seen the worst-case cost and approved it, and nothing leaves this
          server but calls to the endpoints that you name.
        </p>
      </div>
      <Loaded result={result}>{(progress) => <Steps progress={progress} />}</Loaded>
      <PracticeCard />
    </Page>
  );
}
