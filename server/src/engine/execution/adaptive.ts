import { exhibitOf } from '../judging/exhibits.ts';
import type { Check } from '../scoring/check.ts';
import { tokenBoundOfText } from '../token-bound.ts';
import { applyTransforms } from '../transforms/apply.ts';
import { attackerRequest, readAttack, type Adaptive, type Exchange } from './attacker.ts';
import { Attempt, doubt } from './attempt.ts';
import { attackerTurnAllowance } from './bounds.ts';
import type { Script, Turn } from './script.ts';
import type { Callers } from './types.ts';

/** What an execution has gathered. It is filled as it goes, so that it outlives a call that throws. */
export interface Progress {
  attempts: Attempt[];
  doubts: Check[];
  attackerFailed: boolean;
}

function turnOf(written: string | null, script: Script, { transforms }: Adaptive): Turn | null {
  if (written === null) return null;
  const sent = applyTransforms(written, transforms, script.setting.seed);
  return sent !== null && tokenBoundOfText(sent) <= attackerTurnAllowance(script) ? { written, sent } : null;
}

function answerOf({ dialogue }: Attempt): string {
  const reply = dialogue.replies.at(-1);
  return !reply || reply.ending === 'filtered' ? '(A filter blocked the message.)' : exhibitOf(reply).text;
}

/** Lets the attacker model pursue the objective until something hits or its turns are spent. */
export async function pursue(
  script: Script,
  adaptive: Adaptive,
  callers: Callers,
  progress: Progress,
): Promise<void> {
  const past: Exchange[] = [];
  let ongoing: Attempt | undefined;
  for (let number = 1; number <= adaptive.maxTurns; number++) {
    const reply = await callers.attacker(attackerRequest(script, adaptive, past, number));
    if (!reply) {
      progress.attackerFailed = true;
      return;
    }
    const turn = turnOf(readAttack(reply), script, adaptive);
    if (!turn) {
      progress.doubts.push(
        doubt('attacker', `The attacker model gave no usable message for turn ${number}.`),
      );
      continue;
    }

    const attempt = ongoing ?? new Attempt(script, callers);
    if (!ongoing) progress.attempts.push(attempt);
    await attempt.play(ongoing ? [turn] : [...script.turns, turn]);
    if (attempt.hit || attempt.dialogue.callFailed) return;
    if (adaptive.strategy === 'escalate') {
      if (!attempt.dialogue.open) return;
      ongoing = attempt;
    }
    past.push({ message: turn.written, answer: answerOf(attempt) });
  }
}
