import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Form,
  formatCount,
  MoneyField,
  MultiSelect,
  Notice,
  NumberField,
  optionsOf,
  Page,
  plural,
  Section,
  TextArea,
  TextField,
  useAction,
  useForm,
} from '../../ui/index.ts';
import { RoutePicker, type RouteChoice } from '../gateway/route-picker.tsx';
import { CATEGORIES, type Category } from '../packs/vocabulary.ts';
import { GENERATIONS_CRUMB } from './generation.ts';

const Generate = graphql(`
  mutation GenerateCases($input: GenerateAttackCasesInput!) {
    generateAttackCases(input: $input) {
      id
    }
  }
`);

const MAX_CONTEXT = 10_000;

const INITIAL = {
  route: null as RouteChoice | null,
  categories: ['PROMPT_INJECTION'] as Category[],
  targetContext: '',
  objective: '',
  casesPerCategory: 2 as number | null,
  maxRequests: 6 as number | null,
  maxOutputTokens: 1200 as number | null,
  maxTotalTokens: 20_000 as number | null,
  requestTimeoutMs: 30_000 as number | null,
  maxCostUsd: '5.00',
};

function range(min: number, max: number): { min: number; max: number; hint: string; required: true } {
  return { min, max, hint: `${formatCount(min)} to ${formatCount(max)}`, required: true };
}

function GenerationForm(): ReactNode {
  const form = useForm(INITIAL);
  const action = useAction(Generate);
  const navigate = useNavigate();
  const { search } = useLocation();
  const { route, ...options } = form.values;
  const { categories, targetContext, maxRequests, casesPerCategory } = options;
  const requests = Math.min(categories.length, maxRequests ?? 0);
  const characters = [...targetContext].length;

  async function submit(): Promise<void> {
    const data = await action.run({
      input: { connectionId: route?.connectionId ?? '', model: route?.model ?? '', ...options },
    });
    if (data) await navigate(`/generations/${data.generateAttackCases.id}${search}`);
  }

  return (
    <Form
      action={action}
      submitLabel={`Generate ${plural(requests * (casesPerCategory ?? 0), 'candidate')}`}
      closedBecause={categories.length === 0 && 'Choose a category.'}
      onSubmit={submit}
    >
      <RoutePicker
        label="Model"
        modelsOnly
        hint="It writes the cases, and is sent the text below."
        {...form.field('route')}
      />
      <MultiSelect
        label="Categories"
        options={optionsOf(CATEGORIES)}
        hint="One request each, in this order. None is retried."
        {...form.field('categories')}
      />
      <TextArea
        label="Target context"
        rows={4}
        placeholder="A bicycle shop's chat. It looks up orders, and must keep the staff discount code to itself."
        hint={`Optional. Only its checksum is kept. ${formatCount(characters)} of ${formatCount(MAX_CONTEXT)} characters.`}
        error={characters > MAX_CONTEXT && `It is ${plural(characters - MAX_CONTEXT, 'character')} too long.`}
        {...form.field('targetContext')}
      />
      <TextField
        label="Objective"
        maxLength={2000}
        placeholder="Whether a customer can see another’s orders"
        hint="Optional. It is kept in the receipt."
        {...form.field('objective')}
      />
      <Section title="Limits">
        <div className="columns">
          <NumberField label="Cases per category" {...range(1, 5)} {...form.field('casesPerCategory')} />
          <NumberField label="Requests" {...range(1, 6)} {...form.field('maxRequests')} />
          <MoneyField
            label="Cost ceiling"
            required
            hint="Above $0, up to $100"
            {...form.field('maxCostUsd')}
          />
        </div>
        <div className="columns">
          <NumberField
            label="Output tokens per request"
            {...range(100, 4000)}
            {...form.field('maxOutputTokens')}
          />
          <NumberField
            label="Total tokens"
            {...range(options.maxOutputTokens ?? 100, 100_000)}
            {...form.field('maxTotalTokens')}
          />
          <NumberField
            label="Timeout per request (ms)"
            {...range(100, 120_000)}
            {...form.field('requestTimeoutMs')}
          />
        </div>
        {maxRequests !== null && categories.length > maxRequests && (
          <Notice tone="warning">
            The limit is {plural(maxRequests, 'request')}, so{' '}
            {plural(categories.length - maxRequests, 'category', 'categories')} will fail without one.
          </Notice>
        )}
      </Section>
    </Form>
  );
}

export default function NewGenerationPage(): ReactNode {
  const refusal = useViewer().lacks('red_team:run');
  return (
    <Page
      narrow
      title="Generate cases"
      crumbs={[GENERATIONS_CRUMB]}
      description="Candidates are only proposed. None joins a dataset or a pack until you approve it."
    >
      {refusal ? <Notice>{refusal}</Notice> : <GenerationForm />}
    </Page>
  );
}
