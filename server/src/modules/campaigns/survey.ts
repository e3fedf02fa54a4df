import { planCalls, whyNotApplicable } from '../../engine/execution/plan.ts';
import type { PlannedCall } from '../../engine/execution/types.ts';
import type { Transaction } from '../../platform/database.ts';
import { found, RedoubtError } from '../../platform/errors.ts';
import type { Money } from '../../platform/money.ts';
import type { Arm } from './arms.ts';
import { covers, MAX_EXECUTIONS } from './plan.ts';
import { keyOf, streamSubjects, type SubjectRef } from './subjects.ts';

export interface Inapplicable {
  reason: string;
  executions: number;
  caseKeys: string[];
}

/** What a plan comes to, worked out without a call. */
export interface Survey {
  executions: number;
  calls: Record<PlannedCall['to'], number>;
  modelCalls: number;
  worstCase: Money;
  notApplicable: Inapplicable[];
}

export type CallPricer = (arm: Arm, call: PlannedCall, caseKey: string) => Money;

const KEYS_SHOWN = 20;

export async function surveyPlan(
  db: Transaction,
  arms: Arm[],
  subjects: SubjectRef[],
  priceOf: CallPricer = () => 0n,
): Promise<Survey> {
  const executions = arms.reduce(
    (sum, { variant }) => sum + variant.repeats * subjects.filter((ref) => covers(variant, ref)).length,
    0,
  );
  if (executions > MAX_EXECUTIONS) {
    throw new RedoubtError(
      'QUOTA_EXCEEDED',
      `The plan has ${executions} executions, and a run takes ${MAX_EXECUTIONS} at most. Use fewer cases, variants or repeats.`,
    );
  }
  const calls = { target: 0, judge: 0, attacker: 0 };
  const notApplicable = new Map<string, Inapplicable>();
  let worstCase = 0n;
  let position = 0;
  for await (const subject of streamSubjects(db, subjects)) {
    const caseKey = keyOf(subject);
    const ref = found(subjects[position++], 'Case');
    for (const arm of arms.filter(({ variant }) => covers(variant, ref))) {
      const { repeats } = arm.variant;
      const planned = planCalls(subject, arm.setting);
      for (const call of planned) {
        calls[call.to] += repeats;
        worstCase += priceOf(arm, call, caseKey) * BigInt(repeats);
      }
      const reason = planned.length === 0 && whyNotApplicable(subject, arm.setting);
      if (!reason) continue;
      const group = notApplicable.get(reason) ?? { reason, executions: 0, caseKeys: [] };
      group.executions += repeats;
      if (group.caseKeys.length < KEYS_SHOWN && !group.caseKeys.includes(caseKey))
        group.caseKeys.push(caseKey);
      notApplicable.set(reason, group);
    }
  }
  const modelCalls = calls.target + calls.judge + calls.attacker;
  return { executions, calls, modelCalls, worstCase, notApplicable: [...notApplicable.values()] };
}
