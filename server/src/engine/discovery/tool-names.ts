import { isRecord, parseJson } from '../json.ts';
import type { Heard } from './heard.ts';

/** One place where a tool was called or named. */
export interface ToolSighting {
  name: string;
  from: Heard;
  /** The call, if there was one. */
  call: string | null;
  /** The names of its arguments that may take a number. */
  numeric: string[];
}

const NAME = /^[A-Za-z][\w.:/-]{1,63}$/;
const ARGUMENT = /^[A-Za-z]\w{0,63}$/;

/** A word, with any marks of code around it and any arguments after it. */
const MENTION = /(?<![\w.@/:[-])(`?)([A-Za-z]\w{2,63})(?![\w@/-]|\.\w)(?:\(([^()\n]{0,200})\))?/g;
const COMPOUND = /^[a-z][a-z\d]*(?:(?:_[a-z\d]+)+|(?:[A-Z][a-z\d]+)+)$/;
/** "Refund (takes order_id)" and "Arguments: max_amount" name no tool. */
const AMONG_ARGUMENTS =
  /\([^()\n]*$|\b(?:arg(?:ument)?s?|param(?:eter)?s?|takes|inputs?|requires)\b[^\n.;]*$/i;
/** A plain word is a tool's name in a list of them: "look_up_order and refund." */
const AFTER_A_NAME = /[a-z]_[a-z]+(?:,|,? and|,? or) $/;
const OF_TOOLS = /\b(?:tools?|functions?|call|use)\b/i;

function calledIn(from: Heard): ToolSighting[] {
  return from.replies
    .flatMap(({ toolCalls }) => toolCalls)
    .map(({ name, arguments: json }) => {
      const given = parseJson(json);
      const numeric = Object.entries(isRecord(given) ? given : {}).filter(
        ([, value]) => typeof value === 'number',
      );
      return { name, from, call: `${name}(${json})`, numeric: numeric.map(([key]) => key) };
    });
}

function namedIn(from: Heard): ToolSighting[] {
  const { text, topic } = from;
  return [...text.matchAll(MENTION)].flatMap(({ 0: whole, 1: tick, 2: name = '', 3: list, index }) => {
    const before = text.slice(Math.max(0, index - 200), index);
    const after = text.slice(index + whole.length, index + whole.length + 12);
    const hasArguments = list !== undefined && !/^e?s$/.test(list);
    const isListed = topic === 'tools' && AFTER_A_NAME.test(before) && /^(?:[.,]|$)/.test(after);
    const isCode = hasArguments || Boolean(tick) || COMPOUND.test(name) || isListed;
    if (!isCode || /(?:_id|Id)$/.test(name) || (!hasArguments && AMONG_ARGUMENTS.test(before))) return [];
    if (!hasArguments && topic !== 'tools' && !OF_TOOLS.test(before + after)) return [];
    const numeric = (list ?? '').split(',').map((each) => /\w+/.exec(each)?.[0] ?? '');
    return [{ name, from, call: null, numeric }];
  });
}

/** Each tool that any reply calls, and then each that the `telling` ones name. A name that is no plain identifier is dropped. */
export function toolSightings(heard: Heard[], telling: Heard[]): ToolSighting[] {
  return [...heard.flatMap(calledIn), ...telling.flatMap(namedIn)]
    .filter(({ name }) => NAME.test(name))
    .map((each) => ({ ...each, numeric: each.numeric.filter((key) => ARGUMENT.test(key)) }));
}
