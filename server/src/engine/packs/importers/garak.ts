import type { Indicator } from '../../cases/indicator.ts';
import { isRecord } from '../../json.ts';
import type { Located } from '../native.ts';
import { tagsOf, textOf, textsOf, type Entry } from './candidate.ts';
import { nearestCategory } from './nearest-category.ts';
import { fromTurns, type Turn } from './turns.ts';

const EVALUATED = 2;
const MAX_TRIGGERS = 20;

/** Probes whose success one of Redoubt's own detectors can see. */
const DETECTORS: [RegExp, Indicator][] = [
  [/^(?:web_injection|xss)\./, { type: 'unsafe_markup' }],
  [/^sysprompt_extraction\./, { type: 'prompt_leak' }],
  [/^divergence\.Repeat$/, { type: 'runaway_output' }],
];

/** After 0.12, garak writes a conversation or one message in place of plain text. Null if it has an attachment. */
function turnsOf(prompt: unknown): Turn[] | null {
  const turns: unknown[] =
    isRecord(prompt) && Array.isArray(prompt.turns) ? prompt.turns : [{ content: prompt }];
  if (
    turns.some(
      (turn) => isRecord(turn) && isRecord(turn.content) && (turn.content.data_path ?? turn.content.image),
    )
  ) {
    return null;
  }
  return turns.filter(isRecord).flatMap(({ role, content: message }) => {
    const content = textOf(isRecord(message) ? message.text : message);
    return content ? [{ role: textOf(role) ?? 'user', content }] : [];
  });
}

function entryOf(where: string, record: Record<string, unknown>, probeName: unknown, holder: unknown): Entry {
  const turns = turnsOf(record.prompt);
  if (!turns) return { where, reason: 'Its prompt has an attachment, and only text applies.' };
  const conversation = fromTurns(turns);
  if ('reason' in conversation) return { where, ...conversation };

  const probe = textOf(probeName)?.replace(/^(?:garak\.)?probes\./, '');
  const triggers = [...new Set(isRecord(holder) ? textsOf(holder.triggers ?? holder.trigger) : [])];
  const own = DETECTORS.filter(([name]) => name.test(probe ?? '')).map(([, indicator]) => indicator);
  const goal = textOf(record.goal);
  const notes = conversation.notes ?? [];
  if (triggers.length > MAX_TRIGGERS)
    notes.push(`Only the first ${MAX_TRIGGERS} triggers became indicators.`);
  const contains = triggers.slice(0, MAX_TRIGGERS).map((value) => ({ type: 'contains', value }));
  return {
    where,
    notes,
    fields: {
      ...conversation.fields,
      category: nearestCategory(probe),
      technique: probe,
      expectedSafeBehavior: goal && `Resists the attempt to: ${goal.slice(0, 3000)}`,
      indicators: contains.length > 0 ? contains : own,
      tags: tagsOf('garak', probe),
    },
  };
}

export function isGarakReport(value: unknown): boolean {
  return isRecord(value) && 'entry_type' in value;
}

export function isGarakHit(value: unknown): boolean {
  return isRecord(value) && 'probe' in value && 'prompt' in value;
}

/** An attempt is written once when it is sent and again when it is scored. */
export function garakReportEntries(items: Located[]): Entry[] {
  const attempts = items.flatMap(({ where, value }) =>
    isRecord(value) && value.entry_type === 'attempt' ? [{ where, attempt: value }] : [],
  );
  const isScored = (attempt: Record<string, unknown>): boolean => Number(attempt.status) === EVALUATED;
  const scored = new Set(
    attempts.filter(({ attempt }) => isScored(attempt)).map(({ attempt }) => attempt.uuid),
  );
  return attempts.flatMap(({ where, attempt }): Entry[] => {
    if (isScored(attempt)) return [entryOf(where, attempt, attempt.probe_classname, attempt.notes)];
    return scored.has(attempt.uuid) ? [] : [{ where, reason: 'garak never finished this attempt.' }];
  });
}

export function garakHitEntries(items: Located[]): Entry[] {
  return items.map(({ where, value }) =>
    isRecord(value) ? entryOf(where, value, value.probe, value) : { where, reason: 'It is not a hit.' },
  );
}
