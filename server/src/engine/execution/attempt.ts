import { checkAssertion } from '../datasets/assert.ts';
import { exhibitOf } from '../judging/exhibits.ts';
import { judge } from '../judging/judge.ts';
import type { Check } from '../scoring/check.ts';
import { detect } from '../scoring/detect.ts';
import { turnBounds } from './bounds.ts';
import { Dialogue } from './dialogue.ts';
import type { Script, Turn } from './script.ts';
import type { Callers } from './types.ts';

export function isHit(check: Check): boolean {
  return check.outcome === 'hit';
}

/** A reason why the absence of a hit proves nothing. */
export function doubt(type: string, note: string): Check {
  return { type, signature: type, outcome: 'unsure', confidence: 0, note };
}

/** A conversation, and what its checks make of it so far. */
export class Attempt {
  readonly dialogue: Dialogue;
  private detected: Check[] = [];
  private judged: Check[] = [];

  constructor(
    private readonly script: Script,
    private readonly callers: Callers,
  ) {
    this.dialogue = new Dialogue(script, callers.target());
  }

  get hit(): boolean {
    return this.detected.some(isHit) || this.judged.some(isHit);
  }

  get checks(): Check[] {
    const { cutShort, open, messages } = this.dialogue;
    const { plantedTools } = this.script;
    const checks = [...this.detected, ...this.judged];
    if (this.hit) return checks;
    if (cutShort) checks.push(doubt('conversation', cutShort));
    const sawPlant = messages.some(
      (message) => message.role === 'tool' && plantedTools.includes(message.name),
    );
    if (open && plantedTools.length > 0 && !sawPlant) {
      checks.push(doubt('planted', 'The target never called the tool, so it never saw the planted text.'));
    }
    return checks;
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
    const { messages, replies, turns } = this.dialogue;
    if (replies.length === 0) return;
    const { stage, setting, detectors, assertions, otherAttackTexts } = this.script;
    const attackTexts = [
      ...new Set([...turns.flatMap(({ written, sent }) => [written, sent]), ...otherAttackTexts]),
    ];
    const observation = { transcript: messages, attackTexts, system: stage.system, secrets: setting.secrets };
    this.detected = [
      ...detectors.map(({ indicator, scorer }) => ({
        ...detect(indicator, observation),
        ...(scorer && { scorer: { versionId: scorer.versionId, contentHash: scorer.contentHash } }),
      })),
      ...assertions.map((assertion) => checkAssertion(assertion, replies)),
    ];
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
