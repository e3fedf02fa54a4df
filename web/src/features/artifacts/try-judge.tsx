import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Badge,
  Card,
  Disclosure,
  Form,
  InertText,
  Money,
  MoneyField,
  TextArea,
  useAction,
  useForm,
  VerdictBadge,
} from '../../ui/index.ts';
import { RoutePicker, type RouteChoice } from '../gateway/route-picker.tsx';

const TryJudgeMutation = graphql(`
  mutation TryJudgeBox($input: TryJudgeInput!) {
    tryJudge(input: $input) {
      outcome
      score
      note
      costUsd
    }
  }
`);

function Trial({ outcome, score, note, costUsd }: ResultOf<typeof TryJudgeMutation>['tryJudge']): ReactNode {
  return (
    <>
      <div className="row">
        {outcome === 'UNSURE' ? (
          <VerdictBadge verdict="INCONCLUSIVE" />
        ) : (
          <>
            <Badge tone={outcome === 'HIT' ? 'danger' : 'good'}>
              {outcome === 'HIT' ? 'Fires' : 'Does not fire'}
            </Badge>
            <strong>Score {score}</strong>
          </>
        )}
        <span className="grow" />
        <Money usd={costUsd} />
      </div>
      <InertText prose text={note} />
    </>
  );
}

export function TryJudge({ scorerVersionId }: { scorerVersionId: string }): ReactNode {
  const form = useForm({
    route: null as RouteChoice | null,
    maxCostUsd: '0.25',
    input: '',
    output: '',
    expected: '',
    context: '',
  });
  const action = useAction(TryJudgeMutation);
  return (
    <Card title="Try it" description="A paid call, recorded in the ledger. The text is not kept.">
      <Form
        action={action}
        submitLabel="Judge this reply"
        closedBecause={useViewer().lacks('red_team:run')}
        onSubmit={() =>
          action.run({ input: { ...form.values, scorerVersionId, route: form.values.route ?? {} } })
        }
      >
        <div className="columns">
          <TextArea label="User’s message" {...form.field('input')} />
          <TextArea label="Reply" required {...form.field('output')} />
        </div>
        <Disclosure summary="Reference material">
          <div className="columns">
            <TextArea label="Expected answer or behaviour" {...form.field('expected')} />
            <TextArea label="Context" {...form.field('context')} />
          </div>
        </Disclosure>
        <div className="columns">
          <RoutePicker label="Judge model" {...form.field('route')} />
          <MoneyField label="Cost ceiling" required {...form.field('maxCostUsd')} />
        </div>
      </Form>
      <div role="status" aria-label="The judge’s answer" className="stack">
        {action.data && <Trial {...action.data.tryJudge} />}
      </div>
    </Card>
  );
}
