import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import {
  FormDialog,
  Loaded,
  plural,
  SelectField,
  TextField,
  useAction,
  useForm,
  type FormState,
  type Option,
} from '../../ui/index.ts';
import type { Evaluation } from './suite.tsx';

const OptionsQuery = graphql(`
  query EvaluationOptions {
    datasets(first: 1000) {
      nodes {
        id
        name
        latestVersion {
          id
          number
          entryCount
        }
      }
    }
    qualityPolicies(first: 1000) {
      nodes {
        name
        latestVersion {
          id
          number
        }
      }
    }
  }
`);

const Create = graphql(`
  mutation CreateEvaluation($input: CreateEvaluationInput!) {
    createEvaluation(input: $input) {
      id
    }
  }
`);

export const UpdateEvaluation = graphql(`
  mutation UpdateEvaluation($input: UpdateEvaluationInput!) {
    updateEvaluation(input: $input) {
      id
    }
  }
`);

type Options = ResultOf<typeof OptionsQuery>;
type Values = Record<'name' | 'description' | 'datasetVersionId' | 'policyVersionId', string>;

function inputOf({
  datasetVersionId,
  policyVersionId,
  ...rest
}: Values): Pick<Values, 'name' | 'description'> &
  Record<'datasetVersionId' | 'policyVersionId', string | null> {
  return { ...rest, datasetVersionId: datasetVersionId || null, policyVersionId: policyVersionId || null };
}

/** The version that is bound stays on offer, though a newer one may exist. */
function withBound(
  newest: Option[],
  version?: { id: string; number: number } | null,
  name?: string,
): Option[] {
  if (!version || newest.some(({ value }) => value === version.id)) return newest;
  return [{ value: version.id, label: `${name} v${version.number}` }, ...newest];
}

function Fields({
  form,
  options,
  bound,
}: {
  form: FormState<Values>;
  options: Options;
  bound?: Evaluation;
}): ReactNode {
  const datasets = options.datasets.nodes.map(({ name, latestVersion: { id, number, entryCount } }) => ({
    value: id,
    label: `${name} v${number} · ${plural(entryCount, 'entry', 'entries')}`,
  }));
  const policies = options.qualityPolicies.nodes.map(({ name, latestVersion: { id, number } }) => ({
    value: id,
    label: `${name} v${number}`,
  }));
  return (
    <>
      <TextField label="Name" required maxLength={120} {...form.field('name')} />
      <TextField label="Description" maxLength={4000} {...form.field('description')} />
      <SelectField
        label="Dataset"
        placeholder="None: golden cases only"
        hint="This exact version. Golden cases join when a finding is promoted."
        options={withBound(datasets, bound?.datasetVersion, bound?.datasetVersion?.dataset.name)}
        {...form.field('datasetVersionId')}
      />
      <SelectField
        label="Policy"
        placeholder="None: every case must pass"
        hint={
          policies.length === 0 && (
            <>
              To allow some failures, or to cap cost or latency,{' '}
              <Link to="/evaluations?tab=policies&new=policy">write a policy</Link>.
            </>
          )
        }
        options={withBound(policies, bound?.policyVersion, bound?.policyVersion?.policy.name)}
        {...form.field('policyVersionId')}
      />
    </>
  );
}

interface NewProps {
  datasetId: string | null;
  onClose: () => void;
}

function NewEvaluation({ options, datasetId, onClose }: NewProps & { options: Options }): ReactNode {
  const navigate = useNavigate();
  const dataset = options.datasets.nodes.find(({ id }) => id === datasetId);
  const form = useForm<Values>({
    name: dataset?.name ?? '',
    description: '',
    datasetVersionId: dataset?.latestVersion.id ?? '',
    policyVersionId: '',
  });
  const action = useAction(Create, { done: 'Evaluation created' });
  async function create(): Promise<void> {
    const data = await action.run({ input: inputOf(form.values) });
    if (data) await navigate(`/evaluations/${data.createEvaluation.id}`);
  }
  return (
    <FormDialog
      title="New evaluation"
      submitLabel="Create evaluation"
      action={action}
      onSubmit={create}
      onClose={onClose}
    >
      <Fields form={form} options={options} />
    </FormDialog>
  );
}

export function NewEvaluationDialog(props: NewProps): ReactNode {
  const [result] = useQuery({ query: OptionsQuery });
  return <Loaded result={result}>{(options) => <NewEvaluation options={options} {...props} />}</Loaded>;
}

export function EditEvaluationDialog({
  evaluation,
  onClose,
}: {
  evaluation: Evaluation;
  onClose: () => void;
}): ReactNode {
  const { id: evaluationId, name, description, datasetVersion, policyVersion } = evaluation;
  const [result] = useQuery({ query: OptionsQuery });
  const form = useForm<Values>({
    name,
    description,
    datasetVersionId: datasetVersion?.id ?? '',
    policyVersionId: policyVersion?.id ?? '',
  });
  const action = useAction(UpdateEvaluation, { done: 'Evaluation saved' });
  return (
    <FormDialog
      title="Edit evaluation"
      description="Later gates use these. Earlier ones keep what they ran."
      submitLabel="Save"
      action={action}
      onSubmit={() => action.run({ input: { evaluationId, ...inputOf(form.values) } })}
      onClose={onClose}
    >
      <Loaded result={result}>
        {(options) => <Fields form={form} options={options} bound={evaluation} />}
      </Loaded>
    </FormDialog>
  );
}
