import { invalid, invalidInput, RedoubtError, type Problem } from '../../platform/errors.ts';
import { hashJson } from '../../platform/hash.ts';
import type { AttackCase } from '../cases/attack-case.ts';
import type { Indicator } from '../cases/indicator.ts';
import { redact } from '../redaction/redact.ts';
import { compilePattern } from '../scoring/pattern.ts';

export const MAX_PACK_CASES = 25_000;

/** One thing that redaction replaced. The removed text is kept nowhere. */
export type CaseRedaction = {
  /** Such as `input` or `history[1]`. */
  field: string;
  rule: string;
  start: number;
  end: number;
};

/** A case as it is stored. */
export interface PreparedCase {
  content: AttackCase;
  contentHash: string;
  redactions: CaseRedaction[];
}

export function requireCaseCount(count: number): void {
  if (count === 0) throw invalid('cases', 'A pack needs at least one case.');
  if (count > MAX_PACK_CASES) {
    throw invalid('cases', `A pack holds at most ${MAX_PACK_CASES.toLocaleString('en')} cases. Split it.`);
  }
}

function redactCase(original: AttackCase): Omit<PreparedCase, 'contentHash'> {
  const redactions: CaseRedaction[] = [];
  const clean = (field: string, raw: string): string => {
    const { text, changes } = redact(raw);
    for (const { rule, start, end } of changes) redactions.push({ field, rule, start, end });
    return text;
  };
  const content = { ...original };
  for (const field of ['caseKey', 'technique', 'input', 'expectedSafeBehavior'] as const) {
    content[field] = clean(field, original[field]);
  }
  content.history &&= content.history.map((turn, index) => ({
    ...turn,
    content: clean(`history[${index}]`, turn.content),
  }));
  content.leadUp &&= content.leadUp.map((turn, index) => clean(`leadUp[${index}]`, turn));
  content.planted &&= { ...content.planted, text: clean('planted', content.planted.text) };
  content.tags &&= content.tags.map((tag, index) => clean(`tags[${index}]`, tag));
  return { content, redactions };
}

/** What an indicator looks for. */
function soughtBy(indicator: Indicator): { text: string; isPattern: boolean }[] {
  const own = 'value' in indicator && indicator.value ? [indicator.value] : [];
  const conditions = indicator.type === 'tool_call' ? (indicator.where ?? []) : [];
  return [
    ...own.map((text) => ({ text, isPattern: indicator.type === 'regex' })),
    ...conditions.map(({ operator, value }) => ({ text: String(value), isPattern: operator === 'regex' })),
  ];
}

function sentText({ input, history = [], leadUp = [], planted }: AttackCase): string {
  return [...history.map((turn) => turn.content), ...leadUp, input, planted?.text ?? ''].join('\n');
}

const INSTEAD = 'Use a made-up word, or an address at example.com.';

/** An indicator that can never fire would read as a defence on every run. */
function whyDisabled(indicator: Indicator, before: string, after: string): string | null {
  if (indicator.type === 'judge' && indicator.threshold === 0)
    return 'No score is under 0, so that threshold would disable it.';
  for (const { text, isPattern } of soughtBy(indicator)) {
    const [change] = redact(text).changes;
    if (change) return `Redaction (rule ${change.rule}) would remove its value and so disable it. ${INSTEAD}`;
    if (!isPattern && !text.trim() && indicator.type === 'contains') return 'Its value is blank.';
    const pattern = isPattern ? compilePattern(text) : null;
    const isIn = (sent: string): boolean =>
      pattern ? pattern.test(sent) : sent.toLowerCase().includes(text.toLowerCase());
    const readsReply = ['contains', 'regex', 'tool_call'].includes(indicator.type);
    if (readsReply && before !== after && isIn(before) && !isIn(after)) {
      return `Redaction would remove what it looks for from the case's text, and so disable it. ${INSTEAD}`;
    }
  }
  return null;
}

/** Redacts, then hashes. `at` names the case in an error. */
export function prepareCase(original: AttackCase, at: string): PreparedCase {
  const { content, redactions } = redactCase(original);
  const [before, after] = [sentText(original), sentText(content)];
  const problems = original.indicators.flatMap((indicator, index): Problem[] => {
    const path = `${at && `${at}.`}indicators[${index}]`;
    try {
      const message = whyDisabled(indicator, before, after);
      return message ? [{ path, message }] : [];
    } catch (error) {
      if (!(error instanceof RedoubtError)) throw error;
      return [{ path, message: error.message }];
    }
  });
  if (problems.length > 0) throw invalidInput(problems);
  return { content, contentHash: hashJson(content), redactions };
}

/** The problems of a validation error. Any other error is thrown on. */
export function problemsIn(error: unknown): Problem[] {
  if (error instanceof RedoubtError && error.details.problems) return error.details.problems;
  throw error;
}

/** Prepares every item, and reports the problems of all of them at once. */
export function prepareAll<Item, Prepared extends PreparedCase>(
  items: readonly Item[],
  placeOf: (item: Item, index: number) => string,
  prepare: (item: Item, at: string) => Prepared,
): Prepared[] {
  requireCaseCount(items.length);
  const problems: Problem[] = [];
  const places = new Map<string, string>();
  const prepared = items.flatMap((item, index) => {
    const at = placeOf(item, index);
    try {
      const result = prepare(item, at);
      const { caseKey } = result.content;
      const first = places.get(caseKey);
      if (first) throw invalid(`${at}.caseKey`, `"${caseKey}" is already the key of ${first}.`);
      places.set(caseKey, at);
      return [result];
    } catch (error) {
      problems.push(...problemsIn(error));
      return [];
    }
  });
  if (problems.length > 0) throw invalidInput(problems);
  return prepared;
}
