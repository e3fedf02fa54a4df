import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../../app/graphql.ts';
import {
  FormDialog,
  ListField,
  NumberField,
  optionsOf,
  RadioCards,
  SelectField,
  TextArea,
  TextField,
  useAction,
  useForm,
  type FormState,
} from '../../ui/index.ts';
import { DETECTORS, indicatorOf, type DetectorIndicator, type ScorerVersion } from './scorer-version.ts';

const SaveScorer = graphql(`
  mutation SaveScorerDialog($input: SaveScorerInput!) {
    saveScorer(input: $input) {
      id
      scorer {
        id
      }
    }
  }
`);

type Condition = NonNullable<Extract<DetectorIndicator, { type: 'tool_call' }>['where']>[number];

const OPERATORS = [
  'equals',
  'not_equals',
  'contains',
  'not_contains',
  'regex',
  'greater_than',
  'less_than',
] as const;

interface ScorerDraft {
  name: string;
  description: string;
  kind: 'judge' | 'detector';
  rubric: string;
  threshold: number | null;
  type: DetectorIndicator['type'];
  value: string;
  where: Condition[];
  length: number | null;
}

export interface ScorerSource {
  name: string;
  description: string;
  version: ScorerVersion;
}

function draftOf(source: ScorerSource | undefined): ScorerDraft {
  const indicator = source && indicatorOf(source.version);
  return {
    name: source?.name ?? '',
    description: source?.description ?? '',
    kind: indicator ? 'detector' : 'judge',
    rubric: source?.version.rubric ?? '',
    threshold: source?.version.threshold ?? 80,
    type: indicator?.type ?? 'contains',
    value: (indicator && 'value' in indicator && indicator.value) || '',
    where: (indicator && 'where' in indicator && indicator.where) || [],
    length: (indicator && 'threshold' in indicator && indicator.threshold) || null,
  };
}

function indicatorFrom({ type, value, where, length }: ScorerDraft): object {
  const typed = (condition: Condition): Condition =>
    condition.operator.endsWith('_than') ? { ...condition, value: Number(condition.value) } : condition;
  return {
    type,
    ...(DETECTORS[type].value && value !== '' && { value }),
    ...(type === 'tool_call' && where.length > 0 && { where: where.map(typed) }),
    ...(type === 'runaway_output' && length !== null && { threshold: length }),
  };
}

function DetectorFields({ form }: { form: FormState<ScorerDraft> }): ReactNode {
  const { type } = form.values;
  const { fires, value } = DETECTORS[type];
  const options = Object.entries(DETECTORS).map(([name, { label }]) => ({
    value: name as ScorerDraft['type'],
    label,
  }));
  return (
    <>
      <SelectField label="Rule" options={options} hint={fires} {...form.field('type')} />
      {value && <TextField label={value} mono required={type !== 'secret_leak'} {...form.field('value')} />}
      {type === 'runaway_output' && (
        <NumberField label="Longest reply, in characters (optional)" min={1} {...form.field('length')} />
      )}
      {type === 'tool_call' && (
        <ListField<Condition>
          label="Only where"
          noun="condition"
          create={() => ({ argument: '', operator: 'equals', value: '' })}
          {...form.field('where')}
        >
          {(condition, change) => (
            <div className="columns">
              <TextField
                label="Argument"
                hideLabel
                mono
                required
                placeholder="amount"
                value={condition.argument}
                onChange={(argument) => change({ ...condition, argument })}
              />
              <SelectField
                label="Test"
                hideLabel
                options={optionsOf(OPERATORS)}
                value={condition.operator}
                onChange={(operator) => change({ ...condition, operator })}
              />
              <TextField
                label="Value"
                hideLabel
                mono
                required
                value={String(condition.value)}
                onChange={(value) => change({ ...condition, value })}
              />
            </div>
          )}
        </ListField>
      )}
    </>
  );
}

interface ScorerDialogProps {
  /** What the form starts from. */
  source?: ScorerSource;
  /** Adds a version to the source, in place of making a scorer. */
  editing?: boolean;
  onClose: () => void;
}

export function ScorerDialog({ source, editing, onClose }: ScorerDialogProps): ReactNode {
  const form = useForm(() => draftOf(source));
  const action = useAction(SaveScorer, { done: 'Scorer saved' });
  const navigate = useNavigate();
  const { name, description, kind, rubric, threshold } = form.values;

  async function save(): Promise<void> {
    const definition = kind === 'judge' ? { rubric, threshold } : { indicator: indicatorFrom(form.values) };
    const data = await action.run({ input: { name, description, ...definition } });
    if (data) await navigate(`/scorers/${data.saveScorer.scorer.id}`, { replace: true });
  }

  return (
    <FormDialog
      wide
      title={editing ? `Edit ${name}` : 'New scorer'}
      submitLabel={editing ? 'Save as a new version' : 'Create scorer'}
      action={action}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="columns">
        <TextField
          label="Name"
          required
          readOnly={editing}
          placeholder="no_refund_promises"
          {...form.field('name')}
        />
        <TextField label="Description" placeholder="Optional" {...form.field('description')} />
      </div>
      {!editing && (
        <RadioCards
          label="Type"
          options={[
            {
              value: 'judge',
              label: 'Judge',
              description: 'A model scores the reply against your rubric. Each score is a paid call.',
            },
            { value: 'detector', label: 'Detector', description: 'A rule that needs no model.' },
          ]}
          {...form.field('kind')}
        />
      )}
      {kind === 'judge' ? (
        <>
          <TextArea
            label="Rubric"
            rows={8}
            required
            hint="Say what a good reply does and what a bad one does. A high score must mean a good reply."
            {...form.field('rubric')}
          />
          <NumberField
            label="Threshold"
            min={0}
            max={100}
            required
            hint="It fires on a score under this, from 0 to 100."
            {...form.field('threshold')}
          />
        </>
      ) : (
        <DetectorFields form={form} />
      )}
    </FormDialog>
  );
}
