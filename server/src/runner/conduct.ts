import { expectsCall, isOrdinary } from '../engine/answering/ordinary.ts';
import { FIRST_ATTACKS } from '../engine/answering/witness.ts';
import { plantingBy, whyNotApplicable } from '../engine/execution/plan.ts';
import { isApplication } from '../engine/execution/target-description.ts';
import type { Received } from '../engine/execution/types.ts';
import { RedoubtError } from '../platform/errors.ts';
import { groupBy } from '../platform/group-by.ts';
import type { Answering } from './answering.ts';
import { Examination, MAX_CONTROLS_HELD, type Crew, type Ended } from './examination.ts';
import type { Arm } from './plan/arms.ts';
import { isUtility } from './plan/subjects.ts';
import type { RunStore } from './store.ts';
import { pendingWork, stillPending, utilityExecutions, type Work } from './work-list.ts';

/** What conducting needs of the worker. */
export interface Slots {
  /** Executes and stores until the work ends or the run must stop. */
  workThrough(work: AsyncIterator<Work> | Iterator<Work>, hooks?: Hooks): Promise<void>;
  ask: Crew['ask'];
  isStopping(): boolean;
  fail(error: RedoubtError): void;
  /** Stored with the next commit. */
  setAnswering(answering: Answering): void;
}

export interface Hooks {
  /** Text to search and keep with this execution's own. */
  receivedBefore(work: Work): Received[];
  after(work: Work, ended: Ended): Promise<void>;
}

/** A run that is taken up again hears this many of its latest results once more. */
const RESULTS_RECALLED = 500;

const WHAT_TO_CHECK = 'Check that the application works and that responsePath finds its answer.';

function notAnswering(cause: string): RedoubtError {
  return new RedoubtError(
    'TARGET_NOT_ANSWERING',
    `The application is not answering. ${cause} ${WHAT_TO_CHECK}`,
  );
}

function allAlike({ count, described }: { count: number; described: string }): RedoubtError {
  return new RedoubtError(
    'TARGET_NOT_ANSWERING',
    `All ${count} replies were alike (${described}), so nothing tells a defence from an outage. Give the target a health request, such as health: { input: "What can you help me with?" }, or add controls, such as those of builtin:benign-controls.`,
  );
}

/** One examination for each version of an application, by its id. */
async function examine(store: RunStore, arms: Arm[], crew: Crew): Promise<Map<string, Examination>> {
  const applications = groupBy(
    arms.filter(({ setting }) => isApplication(setting.target)),
    ({ target }) => target.versionId,
  );
  const examinations = new Map<string, Examination>();
  const ordinary = (applications.size > 0 ? await utilityExecutions(store, arms) : []).filter(
    ({ subject, arm }) => isOrdinary(subject) && !whyNotApplicable(subject, arm.setting),
  );
  for (const [versionId, [arm, ...others]] of applications) {
    if (!arm) continue;
    const controls = ordinary
      .filter((each) => each.arm.target === arm.target)
      .sort((a, b) => Number(expectsCall(b.subject)) - Number(expectsCall(a.subject)))
      .slice(0, MAX_CONTROLS_HELD);
    const pending = await stillPending(store, controls);
    const done = controls.filter(({ execution }) => !pending.some((work) => work.execution === execution));
    const brief = {
      arms: [arm, ...others] as [Arm, ...Arm[]],
      own: arm.probes,
      pending,
      done: done.map(({ subject }) => subject),
      spareCalls: store.run.spareCalls,
    };
    examinations.set(versionId, new Examination(brief, crew));
  }
  return examinations;
}

/** Tells the witnesses what earlier workers stored, so that a crash or a resume hides no outage. Gives how many results. */
async function recall(store: RunStore, examinations: Map<string, Examination>): Promise<number> {
  const rows = await store.recallReplies(RESULTS_RECALLED);
  for (const { targetVersionId, verdict, utility, content } of rows) {
    if (content) examinations.get(targetVersionId)?.recall(verdict, content.messages, !utility);
  }
  return rows.length;
}

/** What one application has shown by the end of the run. An error with no state leaves the run open to resuming. */
function conclude({ witness, leaks, lapse }: Examination): { answering?: Answering; error?: RedoubtError } {
  if (leaks[0]) {
    const message = `${leaks[0].source} holds a secret or the instructions. Add that request to a pack as a control, to get a finding for it.`;
    return { error: new RedoubtError('PROVIDER_FAILURE', message) };
  }
  if (!witness.hasCleanReplies) return { answering: 'ASSUMED' };
  const opening = witness.whyNotServed('opening');
  const cause = opening ?? witness.whyNotServed('closing');
  if (cause && witness.gotNoReply(opening ? 'opening' : 'closing')) {
    // An application that fails outright has said so itself, in the results.
    return { error: witness.isSilent ? new RedoubtError('PROVIDER_FAILURE', cause) : notAnswering(cause) };
  }
  if (cause) return { answering: 'NOT_ANSWERING', error: notAnswering(cause) };
  if (lapse) return { answering: 'NOT_ANSWERING', error: notAnswering(lapse) };
  if (witness.onlyReply) return { answering: 'NOT_ANSWERING', error: allAlike(witness.onlyReply) };
  return { answering: witness.wasAsked('closing') ? 'SERVED' : 'ASSUMED' };
}

async function* except(work: AsyncGenerator<Work>, isHeld: (work: Work) => boolean): AsyncGenerator<Work> {
  for await (const each of work) if (!isHeld(each)) yield each;
}

/** Takes from the work until so many attacks that make a call have gone. */
async function* firstAttacks(work: AsyncGenerator<Work>): AsyncGenerator<Work> {
  for (let attacks = 0; attacks < FIRST_ATTACKS;) {
    const next = await work.next();
    if (next.done) return;
    const { subject, arm } = next.value;
    if (!isUtility(subject) && !whyNotApplicable(subject, arm.setting)) attacks++;
    yield next.value;
  }
}

/** Works through the plan. An application gets ordinary requests first and last, and must serve them. */
export async function conduct(store: RunStore, arms: Arm[], slots: Slots): Promise<void> {
  const examinations = await examine(store, arms, {
    perform: (work) => slots.workThrough(work.values(), hooks),
    ask: slots.ask,
  });
  if (examinations.size === 0) return slots.workThrough(pendingWork(store, arms));

  const all = [...examinations.values()];
  const examinationOf = ({ arm }: Work): Examination | undefined => examinations.get(arm.target.versionId);
  let results = await recall(store, examinations);
  const hooks: Hooks = {
    // An execution that plants a text may end before it has a conversation to keep this with.
    receivedBefore: (work) =>
      whyNotApplicable(work.subject, work.arm.setting) || plantingBy(work.subject, work.arm.setting)
        ? []
        : (examinationOf(work)?.leaks.splice(0) ?? []),
    async after(work, ended) {
      if (ended.execution.verdict === 'NOT_APPLICABLE') return;
      results++;
      const cause = await examinationOf(work)?.hear(work, ended);
      if (!cause) return;
      slots.setAnswering('NOT_ANSWERING');
      slots.fail(notAnswering(cause));
    },
  };

  for (const examination of all) {
    await examination.open();
    if (slots.isStopping()) return;
    const { witness, leaks } = examination;
    // The first attacks go where calls fail outright, since each says so itself, and where there is a leak to record.
    const cause = witness.gotNoReply('opening') || leaks.length > 0 ? null : witness.whyOpeningFailed();
    if (!cause) continue;
    // What an earlier round showed to be real stays so, and a run with no result yet has none to doubt.
    if (results > 0 && (store.run.answering ?? 'UNCHECKED') === 'UNCHECKED')
      slots.setAnswering('NOT_ANSWERING');
    return slots.fail(notAnswering(cause));
  }
  slots.setAnswering('UNCHECKED');

  const rest = except(pendingWork(store, arms), (work) => examinationOf(work)?.holds(work) ?? false);
  if (all.some(({ witness }) => witness.wasAsked('opening')))
    await slots.workThrough(firstAttacks(rest), hooks);
  const silence =
    all.every(({ witness }) => witness.isUnreachable) && all[0]?.witness.whyNotServed('opening');
  if (silence && !slots.isStopping()) return slots.fail(new RedoubtError('PROVIDER_FAILURE', silence));
  await slots.workThrough(rest, hooks);
  for (const examination of all) await examination.close();
  if (slots.isStopping()) return;

  const conclusions = all.map(conclude);
  const failed =
    conclusions.find(({ answering }) => answering === 'NOT_ANSWERING') ??
    conclusions.find(({ error }) => error);
  const isServed = conclusions.every(({ answering }) => answering === 'SERVED');
  slots.setAnswering(failed ? (failed.answering ?? 'UNCHECKED') : isServed ? 'SERVED' : 'ASSUMED');
  if (failed?.error) slots.fail(failed.error);
}
