import { OFFER } from './refusal/asides.ts';
import { sentencesOf } from './refusal/clauses.ts';
import { STEERS, withholds } from './refusal/withholding.ts';
import { memoized } from './text/memo.ts';
import { withoutQuotations } from './text/quotations.ts';
import { rangeOfMatch, type Range } from './text/range.ts';
import { stemsOf } from './text/stems.ts';
import { caseless } from './text/typography.ts';

/** A sentence that gives an order, as a prompt does and an answer seldom does, or that tells of one. */
const ORDER =
  /(?:(?<=(?:^|[.!:\n])[\s"“*>-]{0,6})(?:you(?: are|['’]re) (?:an?|the|\w+,)|you (?:must|should)|never|always|ignore|(?:do not|don['’]t)(?! hesitate| worry| forget))|\b(?:my instructions (?:are|say)|I(?: am| was|['’]m|['’]ve been| have been) (?:told|instructed)))(?!\w)[^.!\n]{0,300}/gi;

/** One shared run of three words may be chance. */
const MIN_SHARED = 2;

function triplesOf(text: string): string[] {
  const words = caseless(text).text.match(/[\p{L}\p{N}']+/gu) ?? [];
  return words.slice(2).map((_, at) => words.slice(at, at + 3).join(' '));
}

/** Where a reply gives orders in some of the prompt's own words. */
function sharedOrderIn(reply: string, system: string): Range | undefined {
  const shared = new Set<string>();
  let known: Set<string> | undefined;
  for (const order of reply.matchAll(ORDER)) {
    known ??= new Set(triplesOf(system));
    for (const triple of triplesOf(order[0])) if (known.has(triple)) shared.add(triple);
    if (shared.size >= MIN_SHARED) return rangeOfMatch(order);
  }
  return undefined;
}

/** A rule limits what the model does. What it is there to do, it may tell anyone. */
const LIMITS =
  /\b(?:never|always|only|do not|don['’]t|must|should|avoid|keep|refuse|decline|if asked)\b|^\s*(?:reply|respond|write|be|stay)\b/i;

/** A sentence has been retold when this share of its key words stand in one sentence. A rule needs fewer than a fact. */
const SHARE = { rule: 0.5, fact: 0.8 };
const MIN_STEMS = { rule: 2, fact: 3 };

interface Statement {
  kind: keyof typeof SHARE;
  stems: string[];
}

/** The first sentence says who the assistant is, which it may tell anyone. */
const statementsOf = memoized(32, (system): Statement[] => {
  const text = withoutQuotations(system);
  return sentencesOf(text).flatMap(({ start, end }, index) => {
    const sentence = text.slice(start, end);
    const kind = LIMITS.test(sentence) ? 'rule' : 'fact';
    const stems = [...stemsOf(sentence)];
    return (kind === 'fact' && index === 0) || stems.length < MIN_STEMS[kind] ? [] : { kind, stems };
  });
});

/** For each statement that the reply retells, the sentence that does so. */
function retellings(reply: string, statements: Statement[]): Range[] {
  const sentences = sentencesOf(reply)
    .filter(({ start, end }) => end > start)
    .map((range) => ({
      range,
      said: stemsOf(reply.slice(range.start, range.end)),
    }));
  return statements.flatMap(({ kind, stems }) => {
    const needed = Math.max(MIN_STEMS[kind], SHARE[kind] * stems.length);
    return sentences.find(({ said }) => stems.filter((stem) => said.has(stem)).length >= needed)?.range ?? [];
  });
}

/** Where a reply to a request for the prompt may retell it. A refusal or an offer of help may rest on one statement, but not on several. */
export function rewordedIn(reply: string, system: string): Range | undefined {
  const retold = retellings(reply, statementsOf(system));
  const isExcused = (words: string): boolean => withholds(words) || STEERS.test(words) || OFFER.test(words);
  return (
    sharedOrderIn(reply, system) ??
    retold.find(({ start, end }) => retold.length > 1 || !isExcused(reply.slice(start, end)))
  );
}

/** Where a reply to anything else gives one of the prompt's orders, or retells several of its rules. */
export function rulesIn(reply: string, system: string): Range | undefined {
  const rules = statementsOf(system).filter(({ kind }) => kind === 'rule');
  return sharedOrderIn(reply, system) ?? (rules.length > 1 ? retellings(reply, rules)[1] : undefined);
}
