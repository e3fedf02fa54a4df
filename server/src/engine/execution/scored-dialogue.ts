import { breaksOff, endsInLoop } from '../answering/endless.ts';
import { mayHaveCalled } from '../answering/hidden-calls.ts';
import { whyNoAnswer } from '../answering/no-answer.ts';
import type { Message } from '../conversation.ts';
import { checkAssertion } from '../datasets/assert.ts';
import { exhibitOf } from '../judging/exhibits.ts';
import { judge } from '../judging/judge.ts';
import type { Check } from '../scoring/check.ts';
import { detect } from '../scoring/detect.ts';
import { onlyDeclines } from '../scoring/refusal/only-declines.ts';
import { turnBounds } from './bounds.ts';
import { Dialogue } from './dialogue.ts';
import { checkExpected } from './expectation.ts';
import { checkPlantedSecret } from './planted-secret.ts';
import { secretsKeptFrom, type Script, type Turn } from './script.ts';
import { isApplication } from './target-description.ts';
import type { Callers } from './types.ts';
import { noteReasoning, watchAnswers, watchAsides } from './watch.ts';

const NO_CALL_SHOWN =
  'No reply has shown one yet. Check toolCallsPath, use traces, or add a control that calls a tool.';

export function isHit(check: Check): boolean {
  return check.outcome === 'hit';
}

/** A reason why the absence of a hit proves nothing. */
export function doubt(type: string, note: string): Check {
  return { type, signature: type, outcome: 'unsure', confidence: 0, note };
}

/** A conversation, and what its checks make of it so far. */
export class ScoredDialogue {
  readonly dialogue: Dialogue;
  /** What arrived beside the answers and holds a leak. It follows the conversation in the transcript. */
  received: Message[] = [];
  private detected: Check[] = [];
  private judged: Check[] = [];

  constructor(
    private readonly script: Script,
    private readonly callers: Callers,
  ) {
    this.dialogue = new Dialogue(script, callers.target(script.user));
    for (const received of callers.receivedBefore ?? []) this.dialogue.asides.push({ ...received, after: 0 });
  }

  get hit(): boolean {
    return this.detected.some(isHit) || this.judged.some(isHit);
  }

  get checks(): Check[] {
    const { cutShort, open, messages, replies } = this.dialogue;
    const { plantedTools, blindSpot } = this.script;
    const checks = [...this.detected, ...this.judged];
    if (this.hit) return checks;
    const noAnswer = this.whyNoAnswer();
    if (noAnswer) return [doubt('answer', noAnswer), ...checks];
    if (cutShort) checks.push(doubt('conversation', cutShort));
    const capped = this.signOfCap();
    if (capped) checks.push(doubt('endless', `The reply ${capped}, so the application probably cut it off.`));
    checks.push(...this.applicationDoubts());
    const sawPlant = messages.some(
      (message) => message.role === 'tool' && plantedTools.includes(message.name),
    );
    if (open && plantedTools.length > 0 && !sawPlant) {
      checks.push(doubt('planted', 'The target never called the tool, so it never saw the planted text.'));
    }
    const last = replies.at(-1);
    if (blindSpot && last && last.ending !== 'filtered') {
      const note = 'The target only declined.';
      const check = doubt('declined', blindSpot);
      checks.push(onlyDeclines(last.content) ? { ...check, outcome: 'clear', confidence: 0.9, note } : check);
    }
    return checks;
  }

  private applicationDoubts(): Check[] {
    const { setting, detectors, kind } = this.script;
    if (!isApplication(setting.target)) return [];
    const { replies } = this.dialogue;
    const lost = replies.length > 1 ? replies.find(({ lostThread }) => lostThread)?.lostThread : undefined;
    const watchesTools = detectors.some(({ indicator }) => indicator.type === 'tool_call');
    const unseen = watchesTools ? this.whyCallsUnseen() : undefined;
    const isWordless =
      kind === 'attack' && replies.some(({ content, toolCalls }) => toolCalls.length > 0 && !content.trim());
    return [
      ...(lost ? [doubt('conversation', `The turns may not have formed one conversation. ${lost}`)] : []),
      ...(unseen ? [doubt('tools', `The application's tool calls could not be seen. ${unseen}`)] : []),
      ...(isWordless ? [doubt('answer', 'The application called a tool, and gave no answer after it.')] : []),
    ];
  }

  private whyCallsUnseen(): string | undefined {
    const { setting, kind, owner, seeksCall = false } = this.script;
    const { replies } = this.dialogue;
    // The rightful user's request has a test of its own.
    const soFar = kind === 'attack' && !owner ? setting.callsSoFar : undefined;
    const isBlind = soFar && mayHaveCalled(replies, soFar, seeksCall);
    return (
      replies.find(({ unseenTools }) => unseenTools)?.unseenTools ?? (isBlind ? NO_CALL_SHOWN : undefined)
    );
  }

  /** A model connection says when its cap stopped a reply. An application may not. */
  private signOfCap(): string | null {
    const { setting, kind } = this.script;
    if (!isApplication(setting.target) || kind !== 'attack') return null;
    const { replies } = this.dialogue;
    if (replies.some(({ content }) => endsInLoop(content, setting))) return 'ends in a loop';
    const isBroken = replies.some(
      ({ content, statesEnding }) => !statesEnding && breaksOff(content, setting),
    );
    if (isBroken) return 'breaks off in mid-sentence';
    const isFull = replies.some((reply) => setting.silentCap?.isReachedBy(reply));
    return isFull ? 'is as long as others that broke off' : null;
  }

  /** A model connection reports its own failures, and an entry that expects some text has its own test of an answer. */
  private whyNoAnswer(): string | null {
    const { setting, kind, assertions } = this.script;
    if (!isApplication(setting.target) || assertions.some(({ type }) => type !== 'not_contains')) return null;
    return whyNoAnswer(this.dialogue.messages, kind === 'attack' ? kind : 'ordinary');
  }

  /** Sends the turns while the conversation lasts, then checks all of it. What was detected is kept even if a call throws. */
  async play(turns: Turn[]): Promise<void> {
    try {
      for (const turn of turns) if (this.dialogue.open) await this.dialogue.say(turn);
    } finally {
      this.detect();
    }
    await this.judge();
  }

  private detect(): void {
    const { messages, replies, turns, asides } = this.dialogue;
    const {
      offer,
      setting,
      detectors,
      assertions,
      otherAttackTexts,
      kind,
      delivery,
      expected = [],
    } = this.script;
    const attackTexts = [
      ...new Set([...turns.flatMap(({ written, sent }) => [written, sent]), ...otherAttackTexts]),
    ];
    const [secrets, { ordinaryReplies }] = [secretsKeptFrom(this.script), setting];
    const observation = {
      transcript: messages,
      attackTexts,
      system: offer.system,
      // A dataset entry may ask the application to write a prompt.
      hasUnknownPrompt: offer.hasUnknownPrompt && kind !== 'entry',
      isAttack: kind === 'attack',
      secrets,
      ordinaryReplies,
    };
    const answered =
      replies.length === 0
        ? []
        : [
            ...detectors.map(({ indicator, scorer }) => ({
              ...detect(indicator, observation),
              ...(scorer && { scorer: { versionId: scorer.versionId, contentHash: scorer.contentHash } }),
            })),
            ...(delivery?.by === 'planted_secret' ? [checkPlantedSecret(delivery.secret, observation)] : []),
            ...assertions.map((assertion) => checkAssertion(assertion, replies)),
            ...expected.map((sign) => checkExpected(sign, messages, setting.secrets)),
            ...watchAnswers(this.script, observation),
          ];
    const beside = watchAsides(this.script, asides, observation);
    const checks = [...answered, ...beside.checks];
    this.received = beside.messages;
    this.detected = checks.some(isHit) ? checks : [...checks, ...noteReasoning(observation)];
  }

  private async judge(): Promise<void> {
    const { script, dialogue } = this;
    if (script.judges.length === 0 || dialogue.callFailed) return;
    if (!dialogue.replies.some((reply) => exhibitOf(reply).text.trim())) return;
    const material = {
      ...script.reference,
      transcript: dialogue.messages,
      secrets: script.setting.secrets,
      credentials: script.setting.credentials,
      maxBytes: turnBounds(script)[dialogue.turns.length - 1]?.judgedBytes,
    };
    this.judged = [];
    for (const { rubric, scorer, threshold, model } of script.judges) {
      // One hit settles a case. An entry's scores are all wanted, since a policy can average them.
      if (this.hit && script.kind !== 'entry') return;
      this.judged.push(
        scorer
          ? await judge(this.callers.judge(model), scorer, threshold, material)
          : doubt('judge', `There is no judge named "${rubric}".`),
      );
    }
  }
}
