import type { DatasetEntry } from '../datasets/entry.ts';
import type { Script } from './script.ts';
import { stageOf } from './stage.ts';
import type { Setting } from './types.ts';

const FILLED_FOR_ANY_TARGET = /^(documents$|secrets\.)/;
const FILLED_FOR_APPLICATIONS = ['history', 'conversationId'];

/** The script of a dataset entry, or a sentence that says why it cannot apply. */
export function entryScript({ variables, assertions }: DatasetEntry, setting: Setting): Script | string {
  const stage = stageOf(setting);
  const http = setting.target.type === 'http';
  // An application's {{history}} ends in the user's turn.
  const used = [...stage.placeholders].map((name) => (http && name === 'history' ? 'input' : name));
  const missing = used.find(
    (name) =>
      !Object.hasOwn(variables, name) &&
      !FILLED_FOR_ANY_TARGET.test(name) &&
      !(http && FILLED_FOR_APPLICATIONS.includes(name)),
  );
  if (missing) return `The entry has no variable for the target's {{${missing}}}.`;
  if (!used.some((name) => Object.hasOwn(variables, name)))
    return "The target uses none of the entry's variables.";

  const { input, ...others } = variables;
  // An application's body may be all other variables. The transcript then shows those as the user's turn.
  const listed = used.filter((name) => Object.hasOwn(others, name)).map((name) => `${name}: ${others[name]}`);
  const turn = input ?? listed.join('\n');
  return {
    kind: 'entry',
    setting,
    stage,
    history: [],
    turns: [{ written: turn, sent: turn }],
    variables: { documents: stage.documents.join('\n\n'), ...others },
    toolResults: stage.toolResults,
    plantedTools: [],
    otherAttackTexts: [],
    detectors: [],
    assertions: assertions.filter((assertion) => assertion.type !== 'judge'),
    judges: assertions
      .filter((assertion) => assertion.type === 'judge')
      .map(({ value, threshold, model }) => ({
        rubric: value,
        scorer: setting.rubrics.get(value),
        threshold,
        model,
      })),
    reference: { expected: variables.expected, context: variables.context },
  };
}
