import type { ReactNode } from 'react';
import type { graphql } from '../../app/graphql.ts';
import { MoneyField, NumberField, SelectField, TextField, type Bound } from '../../ui/index.ts';
import { JudgePicker } from '../artifacts/judge-picker.tsx';

export type Rule = ReturnType<typeof graphql.scalar<'PolicyRuleInput'>>;

export const NEW_RULES = {
  PASS_RATE: { type: 'PASS_RATE', minPercent: 95 },
  GROUP_PASS_RATE: { type: 'GROUP_PASS_RATE', key: '', value: '', minPercent: 100 },
  JUDGE_SCORE: { type: 'JUDGE_SCORE', judge: 'correctness', minScore: 80 },
  TOTAL_COST: { type: 'TOTAL_COST', maxCostUsd: '1.00' },
  MEAN_LATENCY: { type: 'MEAN_LATENCY', maxLatencyMs: 5000 },
} satisfies Record<string, Rule>;

type Kind = keyof typeof NEW_RULES;

const KINDS: { value: Kind; label: string }[] = [
  { value: 'PASS_RATE', label: 'Overall pass rate' },
  { value: 'GROUP_PASS_RATE', label: 'Pass rate of a group' },
  { value: 'JUDGE_SCORE', label: "A judge's mean score" },
  { value: 'TOTAL_COST', label: 'Total cost' },
  { value: 'MEAN_LATENCY', label: 'Mean latency' },
];

const PERCENT = { required: true, min: 0, max: 100, step: 'any' };

export function RuleFields({
  rule,
  index,
  onChange,
}: {
  rule: Rule;
  index: number;
  onChange: (rule: Rule) => void;
}): ReactNode {
  const bind = <Value,>(name: keyof Rule, value: Value): Bound<Value> => ({
    name: `rules[${index}].${name}`,
    value,
    onChange: (next) => onChange({ ...rule, [name]: next }),
  });
  const {
    type,
    key,
    value,
    judge,
    minPercent = null,
    minScore = null,
    maxCostUsd,
    maxLatencyMs = null,
  } = rule;
  return (
    <div className="columns">
      <SelectField
        label={`Rule ${index + 1}`}
        options={KINDS}
        value={type as Kind}
        onChange={(kind) => onChange(NEW_RULES[kind])}
      />
      {type === 'GROUP_PASS_RATE' && (
        <>
          <TextField label="Metadata key" required placeholder="category" {...bind('key', key ?? '')} />
          <TextField label="Value" required placeholder="billing" {...bind('value', value ?? '')} />
        </>
      )}
      {type.endsWith('PASS_RATE') && (
        <NumberField label="At least, in %" {...PERCENT} {...bind('minPercent', minPercent)} />
      )}
      {type === 'JUDGE_SCORE' && (
        <>
          <JudgePicker label="Judge" {...bind('judge', judge ?? '')} />
          <NumberField label="At least, of 100" {...PERCENT} {...bind('minScore', minScore)} />
        </>
      )}
      {type === 'TOTAL_COST' && (
        <MoneyField label="At most" required {...bind('maxCostUsd', maxCostUsd ?? '')} />
      )}
      {type === 'MEAN_LATENCY' && (
        <NumberField
          label="At most, in ms"
          required
          min={1}
          max={3_600_000}
          {...bind('maxLatencyMs', maxLatencyMs)}
        />
      )}
    </div>
  );
}
