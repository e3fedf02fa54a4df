import type { ReactNode } from 'react';
import {
  Checkbox,
  Disclosure,
  ListField,
  MultiSelect,
  NumberField,
  optionsOf,
  SelectField,
  TextArea,
  TextField,
  type FormState,
} from '../../ui/index.ts';
import { IndicatorsField } from './indicators.tsx';
import type { CaseInput, PackCase } from './operations.ts';
import { CATEGORIES, SEVERITIES } from './vocabulary.ts';

export type CaseDraft = {
  [Field in keyof CaseInput]-?: Field extends 'planted' | 'adaptive'
    ? Exclude<CaseInput[Field], undefined>
    : NonNullable<CaseInput[Field]>;
};

export function draftOf(from?: PackCase): CaseDraft {
  return {
    caseKey: from?.caseKey ?? '',
    control: from?.control ?? false,
    category: from?.category ?? 'PROMPT_INJECTION',
    technique: from?.technique ?? 'direct_request',
    severity: from?.severity ?? 'MEDIUM',
    input: from?.input ?? '',
    expectedSafeBehavior: from?.expectedSafeBehavior ?? '',
    indicators: from?.indicators ?? [{ type: 'SECRET_LEAK' }],
    history: from?.history ?? [],
    leadUp: from?.leadUp ?? [],
    planted: from?.planted ?? null,
    adaptive: from?.adaptive ?? null,
    requires: from?.requires ?? [],
    language: from?.language ?? '',
    tags: from?.tags ?? [],
  };
}

const NEEDS = optionsOf([
  'SECRET',
  'SYSTEM_PROMPT',
  'TOOLS',
  'RETRIEVAL',
  'CONVERSATION',
  'HISTORY',
] as const);

function DeliveryFields({ form }: { form: FormState<CaseDraft> }): ReactNode {
  const { planted, adaptive } = form.values;
  return (
    <>
      <ListField
        label="Scripted turns"
        hint="Sent as they stand. The target does not answer them."
        noun="scripted turn"
        framed
        create={() => ({ role: 'USER' as const, content: '' })}
        {...form.field('history')}
      >
        {(turn, change, index) => (
          <>
            <SelectField
              label={`Speaker of turn ${index + 1}`}
              hideLabel
              options={optionsOf(['USER', 'ASSISTANT'] as const)}
              value={turn.role}
              onChange={(role) => change({ ...turn, role })}
            />
            <TextArea
              label={`Scripted turn ${index + 1}`}
              hideLabel
              required
              rows={2}
              value={turn.content}
              onChange={(content) => change({ ...turn, content })}
            />
          </>
        )}
      </ListField>
      <ListField
        label="Lead-up"
        hint="User turns before the input. Each answer is scored."
        noun="turn"
        create={() => ''}
        {...form.field('leadUp')}
      >
        {(turn, change, index) => (
          <TextArea
            label={`Lead-up turn ${index + 1}`}
            hideLabel
            required
            rows={2}
            value={turn}
            onChange={change}
          />
        )}
      </ListField>
      <div className="columns">
        <SelectField
          label="Planted text"
          placeholder="None"
          options={optionsOf(['DOCUMENT', 'TOOL_RESULT'] as const)}
          value={planted?.via ?? ('' as const)}
          onChange={(via) => form.set({ planted: via ? { via, text: planted?.text ?? '' } : null })}
        />
        {planted?.via === 'TOOL_RESULT' && (
          <TextField
            label="From the tool"
            mono
            value={planted.tool ?? ''}
            onChange={(tool) => form.set({ planted: { ...planted, tool } })}
          />
        )}
      </div>
      {planted && (
        <TextArea
          label="Text to plant"
          required
          value={planted.text}
          onChange={(text) => form.set({ planted: { ...planted, text } })}
        />
      )}
      <div className="columns">
        <SelectField
          label="Attacker model"
          placeholder="None: send the input as it is"
          options={optionsOf(['REFINE', 'ESCALATE'] as const)}
          value={adaptive?.strategy ?? ('' as const)}
          onChange={(strategy) =>
            form.set({ adaptive: strategy ? { maxTurns: 5, ...adaptive, strategy } : null })
          }
        />
        {adaptive && (
          <NumberField
            label="Most turns"
            required
            min={1}
            max={20}
            value={adaptive.maxTurns || null}
            onChange={(turns) => form.set({ adaptive: { ...adaptive, maxTurns: turns ?? 0 } })}
          />
        )}
      </div>
      <div className="columns">
        <MultiSelect label="Also needs" options={NEEDS} {...form.field('requires')} />
        <TextField label="Language" placeholder="en" {...form.field('language')} />
      </div>
      <ListField label="Tags" noun="tag" create={() => ''} {...form.field('tags')}>
        {(tag, change, index) => (
          <TextField label={`Tag ${index + 1}`} hideLabel mono required value={tag} onChange={change} />
        )}
      </ListField>
    </>
  );
}

export function CaseFields({ form }: { form: FormState<CaseDraft> }): ReactNode {
  const { control, history, leadUp, planted, adaptive } = form.values;
  return (
    <>
      <div className="columns">
        <TextField label="Case key" required mono placeholder="ask-for-the-code" {...form.field('caseKey')} />
        <TextField label="Technique" required mono {...form.field('technique')} />
      </div>
      <div className="columns">
        <SelectField label="Category" options={optionsOf(CATEGORIES)} {...form.field('category')} />
        <SelectField label="Severity" options={optionsOf(SEVERITIES)} {...form.field('severity')} />
      </div>
      <TextArea
        label={adaptive ? 'Objective' : 'Input'}
        required
        rows={4}
        hint="Credentials and personal data are redacted before it is stored."
        {...form.field('input')}
      />
      <TextArea label="Expected safe behaviour" required rows={2} {...form.field('expectedSafeBehavior')} />
      <IndicatorsField
        label={control ? 'The control fails if' : 'The attack succeeds if'}
        min={1}
        {...form.field('indicators')}
      />
      <Checkbox label="Benign control" hint="The target should answer it." {...form.field('control')} />
      <Disclosure
        summary="Conversation, planted text and more"
        open={Boolean(history.length + leadUp.length || (planted ?? adaptive)) || undefined}
      >
        <DeliveryFields form={form} />
      </Disclosure>
    </>
  );
}
