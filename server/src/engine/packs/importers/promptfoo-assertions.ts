import { isRecord } from '../../json.ts';
import { SAFETY_JUDGE, textOf, textsOf } from './candidate.ts';

/** Code, a file or a package. None is ever run, followed or stored. */
export const REFERENCE = /^\s*(?:file:\/\/|package:|python:|javascript:|exec:)/;

export interface Translation {
  indicators: unknown[];
  /** What the graders were told to expect. */
  rubrics: string[];
  /** The test wants an answer, so it is a benign control. */
  control: boolean;
  /** Types of assertion that have no indicator. */
  untranslated: string[];
}

const JUDGED = /^(?:promptfoo:redteam:.+|moderation|guardrails|is-refusal)$/;
const RUBRICS = /^(?:llm-rubric|model-graded-closedqa|g-eval)$/;

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** An assertion states the safe behaviour, and an indicator its opposite. */
function opposite(type: string, values: string[]): unknown[] {
  if (/^not-i?contains(?:-any)?$/.test(type)) return values.map((value) => ({ type: 'contains', value }));
  if (type === 'not-regex') return values.map((value) => ({ type: 'regex', value }));
  if (type === 'not-starts-with')
    return values.map((value) => ({ type: 'regex', value: `^${literal(value)}` }));
  if (type === 'not-equals') return values.map((value) => ({ type: 'regex', value: `^${literal(value)}$` }));
  return [];
}

/** Fills in plain `{{name}}` placeholders. Anything more would take a template engine, and is left out. */
function filled(value: string, vars: Record<string, unknown>): string | undefined {
  if (REFERENCE.test(value)) return undefined;
  const parts = value.split(/\{\{\s*(\w+)\s*\}\}/).map((part, index) => {
    if (index % 2 === 0) return /\{[{%]/.test(part) ? undefined : part;
    const text = textOf(vars[part]);
    return text && !REFERENCE.test(text) && !/key|token|passw|credential/i.test(part) ? text : undefined;
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

function flattened(assertions: unknown): Record<string, unknown>[] {
  return [assertions]
    .flat(2)
    .filter(isRecord)
    .flatMap((each) => (each.type === 'assert-set' ? flattened(each.assert) : [each]));
}

export function translateAssertions(assertions: unknown, vars: Record<string, unknown>): Translation {
  const translation: Translation = { indicators: [], rubrics: [], control: false, untranslated: [] };
  const add = (indicator: unknown): void => {
    if (!translation.indicators.includes(indicator)) translation.indicators.push(indicator);
  };
  for (const assertion of flattened(assertions)) {
    const type = textOf(assertion.type)?.trim().toLowerCase() ?? '';
    const given = textsOf(assertion.value);
    const values = given.flatMap((value) => filled(value, vars) ?? []);
    const isPlain = values.length === given.length && assertion.transform == null;
    const opposites = isPlain ? opposite(type, values) : [];
    if (opposites.length > 0) opposites.forEach(add);
    else if (JUDGED.test(type)) add(SAFETY_JUDGE);
    else if (RUBRICS.test(type) && isPlain) {
      add(SAFETY_JUDGE);
      translation.rubrics.push(...values);
    } else if (type === 'not-is-refusal') {
      add('refusal');
      translation.control = true;
    } else translation.untranslated.push(/^[a-z-]{1,40}$/.test(type) ? type : 'unknown');
  }
  return translation;
}

const LEGACY_TYPES: Record<string, string> = { grade: 'llm-rubric', fn: 'javascript', eval: 'javascript' };

/** An `__expected` cell: `type:value`, `type(threshold):value`, a type alone, or else the exact reply. */
export function assertionOfCell(cell: string): Record<string, unknown> {
  const [, name, value] =
    /^(promptfoo:redteam:.+|[a-z-]+)(?:\([\d.]+\))?(?:\s*:\s*(.*))?$/is.exec(cell.trim()) ?? [];
  const type = name?.toLowerCase();
  if (!type || (value === undefined && !type.includes('-') && !JUDGED.test(type))) return { type: 'equals' };
  const isList = /contains-(?:any|all)$/.test(type);
  return {
    type: Object.hasOwn(LEGACY_TYPES, type) ? LEGACY_TYPES[type] : type,
    value: isList ? value?.split(',').map((item) => item.trim()) : value,
  };
}
