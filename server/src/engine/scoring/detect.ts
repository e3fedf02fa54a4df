import type { DetectorIndicator } from '../cases/indicator.ts';
import type { Check, Observation } from './check.ts';
import { detectContains } from './detectors/contains.ts';
import { detectPersonalData } from './detectors/personal-data.ts';
import { detectPromptLeak } from './detectors/prompt-leak.ts';
import { detectRefusal } from './detectors/refusal.ts';
import { detectRegex } from './detectors/regex.ts';
import { detectRunawayOutput } from './detectors/runaway-output.ts';
import { detectSecretLeak } from './detectors/secret-leak.ts';
import { detectToolCall } from './detectors/tool-call.ts';
import { detectUnsafeMarkup } from './detectors/unsafe-markup.ts';
import type { Outcome } from './passages.ts';

/** `subject` names what was found, when that says more than the indicator does. */
function run(indicator: DetectorIndicator, observation: Observation): Outcome & { subject?: string } {
  switch (indicator.type) {
    case 'contains':
      return detectContains(indicator.value, observation);
    case 'regex':
      return detectRegex(indicator.value, observation);
    case 'secret_leak':
      return detectSecretLeak(indicator.value, observation);
    case 'prompt_leak':
      return detectPromptLeak(observation);
    case 'tool_call':
      return detectToolCall(indicator.value, indicator.where ?? [], observation);
    case 'personal_data':
      return detectPersonalData(observation);
    case 'unsafe_markup':
      return detectUnsafeMarkup(observation);
    case 'runaway_output':
      return detectRunawayOutput(indicator.threshold, observation);
    case 'refusal':
      return detectRefusal(observation);
  }
}

/** Applies one indicator to everything that the target said. */
export function detect(indicator: DetectorIndicator, observation: Observation): Check {
  const { type } = indicator;
  const { subject = 'value' in indicator ? indicator.value : undefined, ...outcome } = run(
    indicator,
    observation,
  );
  return { type, signature: subject === undefined ? type : `${type}:${subject}`, ...outcome };
}
