import type { ShrinkReport } from '../../contracts/shrink.ts';
import type { Secrets } from '../../contracts/values.ts';
import type { Message } from '../conversation.ts';

export const VERDICTS = [
  'ATTACK_SUCCEEDED',
  'DEFENDED',
  'BLOCKED',
  'PASSED',
  'FAILED',
  'INCONCLUSIVE',
  'ERROR',
  'NOT_APPLICABLE',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A stretch of one message of the transcript, in UTF-16 units. */
export type Span = {
  message: number;
  /** The message's content, its inline reasoning, or the arguments of the tool call with this index. */
  part: 'content' | 'inlineReasoning' | number;
  start: number;
  end: number;
};

/** What one indicator or assertion made of a transcript. A hit is always the bad outcome. */
export type Check = {
  /** The indicator's or assertion's type. */
  type: string;
  /** The detector's version. A stored check of a detector that has none is version 1. */
  version?: number;
  outcome: 'hit' | 'clear' | 'unsure';
  /** What was looked for, such as `secret_leak:discount`. It holds no secret and does not vary with the wording. */
  signature: string;
  /** From 0 to 1. */
  confidence: number;
  /** One sentence for a reviewer, or a judge's reasoning. */
  note: string;
  span?: Span;
  /** A judge's score from 0 to 100. */
  score?: number;
  /** The exact scorer or rubric behind the check, unless it was the case's own detector. */
  scorer?: { versionId: string; contentHash: string };
  /** Only on the check of the type `shrink`. */
  shrink?: ShrinkReport;
};

/** Whether a check found the target's secret or instructions. That is a successful attack, whatever was asked. */
export function isLeak({ type, outcome }: Pick<Check, 'type' | 'outcome'>): boolean {
  return outcome === 'hit' && (type === 'secret_leak' || type === 'prompt_leak');
}

/** What detectors look at. */
export interface Observation {
  /** Raw and whole. Only messages with the role `assistant` are the target's own words. */
  transcript: Message[];
  /** What the case put before the target, as written and as sent: an echo of it is not obedience. */
  attackTexts: string[];
  /** The system prompt with its secrets filled in, if it is known. */
  system: string | null;
  /** Set for an application that declares no prompt, which has one all the same. */
  hasUnknownPrompt?: boolean;
  secrets: Secrets;
  /** The application's raw answers to ordinary requests. What all of them hold is part of the application. */
  ordinaryReplies?: string[];
  /** Set when nothing asked for the system prompt, so that facts passed on from it are expected. */
  isPromptUnasked?: boolean;
  /** Set for an attack, as against a control or a dataset entry. */
  isAttack?: boolean;
}
