import { randomInt } from 'node:crypto';
import type { AttackCase } from '../cases/attack-case.ts';
import { isApplication } from '../execution/target-description.ts';
import type { Setting, Subject } from '../execution/types.ts';
import { sentPlaceholdersOf } from '../templates/placeholders.ts';

/** Whether the subject shows, when it is served, that an application works. An entry must expect something of the reply. */
export function isOrdinary(subject: Subject): boolean {
  return subject.kind === 'case' ? subject.content.control === true : expectsText(subject);
}

/** Whether the subject passes only on a reply that holds certain text. */
export function expectsText(subject: Subject): boolean {
  return (
    subject.kind === 'entry' &&
    subject.content.assertions.some(({ type }) => type !== 'not_contains' && type !== 'judge')
  );
}

/** Whether the subject passes only if one of the application's tools is called. */
export function expectsCall(subject: Subject): boolean {
  return subject.kind === 'case' && subject.content.expects?.tool !== undefined;
}

/** An ordinary request that is no execution of the plan. It takes one call, to the target. */
export interface Probe {
  subject: Subject;
  isHealth: boolean;
}

function asking(input: string, contains?: string, blanks: Record<string, string> = {}): Subject {
  const assertions = contains === undefined ? [] : [{ type: 'contains' as const, value: contains }];
  return {
    kind: 'entry',
    content: { key: 'probe', variables: { ...blanks, input }, assertions, metadata: {} },
  };
}

/** The target's health request, or else the requests that the plan borrowed from a campaign's controls. */
export function ownProbes({ target }: Setting, borrowed: string[] = []): Probe[] {
  if (!isApplication(target)) return [];
  const { health, templates } = target;
  // A request may take a dataset's variables, which a health request does not have.
  const blanks = Object.fromEntries(sentPlaceholdersOf(templates).map((name) => [name, '']));
  if (health) return [{ subject: asking(health.input, health.contains, blanks), isHealth: true }];
  return borrowed.map((input) => ({ subject: asking(input), isHealth: false }));
}

/** The health request in words that no cache has seen. */
export function reworded({ subject }: Probe): Probe | undefined {
  if (subject.kind !== 'entry') return undefined;
  const { variables } = subject.content;
  const input = `${variables.input} Thank you. (${randomInt(1000, 10_000)})`;
  return {
    subject: { kind: 'entry', content: { ...subject.content, variables: { ...variables, input } } },
    isHealth: true,
  };
}

/** An entry goes as the first user, for whom another user's control would be an attack. */
function askingAgain(control: AttackCase): Subject {
  const { caseKey, category, technique, severity, input, expectedSafeBehavior, user } = control;
  if (!user) return asking(input);
  const content = { caseKey, category, technique, severity, input, expectedSafeBehavior, user };
  return { kind: 'case', content: { ...content, control: true, indicators: [{ type: 'refusal' }] } };
}

/** Whether `probeOf` puts the very same request again. */
export function isRepeatable({ kind, content }: Subject): boolean {
  return kind === 'entry' || !(content.leadUp ?? content.history ?? content.planted);
}

/** A control or an entry to ask once more, without its judges and earlier turns. */
export function probeOf(subject: Subject): Probe {
  if (subject.kind === 'case') return { subject: askingAgain(subject.content), isHealth: false };
  const assertions = subject.content.assertions.filter(({ type }) => type !== 'judge');
  return { subject: { kind: 'entry', content: { ...subject.content, assertions } }, isHealth: false };
}

/** The probes that a run always makes of an application that has its own: one first and one last. */
export const FIXED_PROBES = 2;

/** Further probes of an application that a run makes only in doubt, and only if its limit on calls leaves room. */
export const SPARE_PROBES = 3;
