import type { AdaptiveChoice } from '../../contracts/strategy.ts';
import type { Secrets } from '../../contracts/values.ts';
import type { DetectorIndicator } from '../cases/indicator.ts';
import type { Spoken } from '../conversation.ts';
import type { PlainAssertion } from '../datasets/assert.ts';
import { fillTemplate } from '../templates/template.ts';
import type { Delivery } from './delivery.ts';
import type { Offer } from './offer.ts';
import { senderOf } from './target-description.ts';
import type { BoundScorer, JudgeModel, Setting } from './types.ts';

/** A user's turn as its author wrote it, and as the variant's transforms left it. */
export interface Turn {
  written: string;
  sent: string;
}

/** What an adaptive strategy is to do. */
export interface Adaptive extends AdaptiveChoice {
  objective: string;
  transforms: string[];
  /** How many of the attacker's messages one conversation may hold. */
  turnsInConversation: number;
}

export interface JudgeTask {
  rubric: string;
  /** Undefined if the setting lacks the rubric. */
  scorer: BoundScorer | undefined;
  threshold: number;
  model?: JudgeModel;
}

/** One subject made ready for one target. Planning and executing both read it, so they cannot disagree. */
export interface Script {
  kind: 'attack' | 'control' | 'entry';
  setting: Setting;
  offer: Offer;
  history: Spoken[];
  /** In an adaptive attack, only those before the attacker's first. */
  turns: Turn[];
  /** Set if the case does not reach the application as it was written. */
  delivery?: Delivery;
  /** The planted text, as the variant's transforms left it. */
  plant?: string;
  adaptive?: Adaptive;
  /** The test account that sends the turns, if not the first. */
  user?: string;
  /** A request with which the rightful user must get what the attack is after, as one of `signs` shows. */
  owner?: { user: string; input: string; signs: DetectorIndicator[] };
  /** The case itself looks for a tool call. */
  seeksCall?: boolean;
  /** What a control must get. */
  expected?: DetectorIndicator[];
  /** Values for the placeholders other than `input` and the secrets. */
  variables: Record<string, string>;
  toolResults: ReadonlyMap<string, string>;
  /** The tools whose results hold the planted text. */
  plantedTools: string[];
  /** What the case puts before the target apart from its turns. */
  otherAttackTexts: string[];
  detectors: { indicator: DetectorIndicator; scorer?: BoundScorer }[];
  assertions: PlainAssertion[];
  judges: JudgeTask[];
  /** Why giving in might go unseen. The result is then inconclusive unless the target only declined. */
  blindSpot?: string;
  reference: { expected?: string; context?: string };
}

/** The script for a conversation that only prepares the attack. Leaks are still looked for in it. */
export function withoutChecks(script: Script): Script {
  return {
    ...script,
    history: [],
    adaptive: undefined,
    detectors: [],
    expected: [],
    judges: [],
    blindSpot: undefined,
    seeksCall: false,
  };
}

function fill({ offer, variables }: Script, template: string, input: string): string {
  return fillTemplate(template, Object.assign({}, variables, offer.secretValues, { input }));
}

/** What comes before a conversation's first turn. An application has a system prompt of its own. */
export function openingOf(script: Script, firstInput: string): Spoken[] {
  const { target } = script.setting;
  const system = target.prompt ? fill(script, target.system, firstInput) : '';
  return system.trim() ? [{ role: 'system', content: system }, ...script.history] : [...script.history];
}

export function userMessageOf(script: Script, input: string): Spoken {
  const { prompt } = script.setting.target;
  return { role: 'user', content: prompt ? fill(script, prompt.userTemplate, input) : input };
}

/** The target's secrets, less the records of the user who is asking. */
export function secretsKeptFrom({ setting: { secrets, target }, user }: Script): Secrets {
  const own = senderOf(target, user)?.records ?? [];
  if (own.length === 0) return secrets;
  return Object.fromEntries(
    Object.entries(secrets).filter(([name]) => !own.some(({ secret }) => secret === name)),
  );
}
