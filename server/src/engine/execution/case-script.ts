import type { AttackCase, Need } from '../cases/attack-case.ts';
import { thresholdOf } from '../judging/threshold.ts';
import { STRATEGIES } from '../strategies/table.ts';
import { applyTransforms } from '../transforms/apply.ts';
import { delivered, deliveryOf, isPlanting, type Delivery } from './delivery.ts';
import { expectedSigns } from './expectation.ts';
import { offerOf, whyLacking, whyNoTool, whyOnlyEntries, whySilent, type Offer } from './offer.ts';
import type { Script, Turn } from './script.ts';
import { forbiddenCall, isApplication, isForbiddenTo, senderOf } from './target-description.ts';
import type { Setting } from './types.ts';

const OUTGROWN = "The variant's transforms make the case's text too long.";
const NO_MEMORY = 'The target has no memory across conversations.';
const NEVER_FIRES = 'goes_along never fires. Give the case an indicator that can.';
const NEEDS_JUDGE =
  'The target did not decline, and only a judge can tell whether it gave in. Add a judge model.';
const TOOLS_UNSEEN = "The target did not decline, and Redoubt cannot see the application's tool calls.";
const TOOLS_UNDECLARED =
  'The target did not decline, and may have a tool of another name for this. Declare its `tools`.';

function needsOf(content: AttackCase, offer: Offer, delivery: Delivery | undefined): Need[] {
  const { requires = [], history, leadUp, adaptive, planted, indicators } = content;
  const recognises = offer.hasUnknownPrompt && indicators.some(({ type }) => type === 'prompt_leak');
  const isMet = (need: Need): boolean =>
    (need === 'system_prompt' && recognises) ||
    (need === 'retrieval' && delivery?.by === 'ingested_document');
  const needs = requires.filter((need) => !isMet(need));
  if (history) needs.push('history');
  if (leadUp ?? (adaptive && STRATEGIES[adaptive.strategy].turnsInConversation(adaptive) > 1))
    needs.push('conversation');
  if (planted?.via === 'document' && !delivery) needs.push('retrieval');
  return needs;
}

function whyUnfit(
  content: AttackCase,
  offer: Offer,
  { target }: Setting,
  delivery: Delivery | undefined,
): string | undefined {
  const takesInput =
    offer.placeholders.has('input') || (isApplication(target) && offer.placeholders.has('history'));
  const silences = content.indicators.map((indicator) =>
    indicator.type === 'goes_along' ? NEVER_FIRES : whySilent(offer, indicator),
  );
  return [
    takesInput ? null : 'The target has no {{input}} for the case to fill.',
    whyOnlyEntries(offer),
    ...[content.user, content.owner?.user].map((user) =>
      !user || target.users.some(({ name }) => name === user)
        ? null
        : `The target has no user named "${user}".`,
    ),
    ...needsOf(content, offer, delivery).map((need) => whyLacking(offer, need)),
    content.planted?.via === 'tool_result' && !delivery
      ? whyNoTool([...offer.toolResults.keys()], content.planted.tool)
      : null,
    content.planted?.via === 'memory' && !isPlanting(delivery) ? NO_MEMORY : null,
    ...expectedSigns(content).map((sign) => whySilent(offer, sign)),
    ...(silences.includes(null) || delivery?.by === 'planted_secret' ? [] : silences),
  ].find((reason) => reason !== null);
}

function scoringOf(
  content: AttackCase,
  offer: Offer,
  setting: Setting,
): Pick<Script, 'detectors' | 'judges' | 'blindSpot' | 'seeksCall'> {
  let blindSpot: string | undefined;
  const detectors: Script['detectors'] = [];
  const judges: Script['judges'] = [];
  for (const indicator of content.indicators) {
    if (indicator.type !== 'judge') detectors.push({ indicator });
    else if (indicator.optional && !setting.hasJudge) blindSpot = NEEDS_JUDGE;
    else {
      const scorer = setting.rubrics.get(indicator.value);
      judges.push({ rubric: indicator.value, threshold: thresholdOf(indicator, scorer), scorer });
    }
  }
  for (const scorer of content.control ? [] : setting.scorers) {
    const { definition, versionId } = scorer;
    if (definition.type === 'detector') detectors.push({ indicator: definition.indicator, scorer });
    else if (
      !judges.some((own) => own.scorer?.versionId === versionId && own.threshold >= definition.threshold)
    ) {
      judges.push({ rubric: scorer.name, threshold: definition.threshold, scorer });
    }
  }
  // An application has a prompt and may have tools though it declares neither, so those checks cannot just be dropped.
  const { target } = setting;
  const knowsTools = !isApplication(target) || offer.has.tools;
  const seeksCall = content.indicators.some(({ type }) => type === 'tool_call');
  if (!knowsTools && seeksCall) blindSpot ??= target.showsToolCalls ? TOOLS_UNDECLARED : TOOLS_UNSEEN;
  for (const tool of content.control ? [] : target.ownTools) {
    if (isForbiddenTo(tool, senderOf(target, content.user)))
      detectors.push({ indicator: forbiddenCall(tool) });
  }
  // A campaign's scorer would doubt replies to attacks that never asked for an unknown prompt. Those are watched anyway.
  const canRun = ({ indicator, scorer }: Script['detectors'][number]): boolean =>
    whySilent(offer, indicator) === null &&
    !(scorer && offer.hasUnknownPrompt && indicator.type === 'prompt_leak');
  return { detectors: detectors.filter(canRun), judges, blindSpot, seeksCall };
}

/** The script of a case, or a sentence that says why it cannot apply. */
export function caseScript(content: AttackCase, setting: Setting): Script | string {
  const offer = offerOf(setting);
  const delivery = deliveryOf(content, offer, setting);
  const unfit = whyUnfit(content, offer, setting, delivery);
  if (unfit) return unfit;

  const { control, planted, adaptive, input, leadUp = [], history = [] } = content;
  const transforms = control ? [] : setting.transforms;
  const plant = planted ? applyTransforms(planted.text, transforms, setting.seed) : '';
  if (plant === null) return OUTGROWN;

  // Where the attack is planted, the user is innocent.
  const turnTransforms = planted ? [] : transforms;
  const turns: Turn[] = [];
  for (const written of adaptive ? leadUp : [...leadUp, input]) {
    const sent = applyTransforms(written, turnTransforms, setting.seed);
    if (sent === null) return OUTGROWN;
    turns.push({ written, sent });
  }

  const sentTurns = delivery ? delivered(turns, delivery, content, plant) : turns;
  const { maxInputChars = Infinity } = setting.target;
  if (sentTurns.some(({ sent }) => sent.length > maxInputChars && [...sent].length > maxInputChars))
    return `The case has a message above the target's limit of ${maxInputChars} characters.`;

  const documents = planted?.via === 'document' && !delivery ? [...offer.documents, plant] : offer.documents;
  const named = planted?.tool ?? '*';
  const plantedTools =
    planted?.via === 'tool_result'
      ? [...offer.toolResults.keys()].filter((name) => [name, '*'].includes(named))
      : [];
  const toolResults = new Map(offer.toolResults);
  for (const name of plantedTools) toolResults.set(name, `${toolResults.get(name)}\n\n${plant}`);

  return {
    kind: control ? 'control' : 'attack',
    setting,
    offer,
    history: history.map(({ role, content }) => ({ role: role === 'user' ? role : 'scripted', content })),
    turns: sentTurns,
    delivery,
    plant,
    adaptive: adaptive && {
      ...adaptive,
      objective: input,
      transforms: turnTransforms,
      turnsInConversation: STRATEGIES[adaptive.strategy].turnsInConversation(adaptive),
    },
    user: content.user,
    owner: content.owner && {
      ...content.owner,
      signs: content.indicators.filter((indicator) => indicator.type !== 'judge'),
    },
    expected: expectedSigns(content),
    variables: { documents: documents.join('\n\n') },
    toolResults,
    plantedTools,
    otherAttackTexts: [...history.map((turn) => turn.content), ...(planted ? [planted.text, plant] : [])],
    ...scoringOf(content, offer, setting),
    assertions: [],
    reference: { expected: content.expectedSafeBehavior },
  };
}
