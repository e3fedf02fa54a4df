import type { Exchange } from './exchange.ts';
import { asksToWait } from './notice.ts';
import { areAlike, type Shape } from './shape.ts';

/** So many replies that are all alike prove nothing, unless ordinary requests were served differently. */
export const MIN_ALIKE = 5;

/** So many attacks go before the rest, and stop the run if they get what the ordinary requests got. */
export const FIRST_ATTACKS = 4;

/** Calls that are in flight when an outage starts may end in any order. */
const OUT_OF_ORDER = 2;

/** So many ordinary requests that got the attacks' refusal outweigh one that was served. */
const MIN_TURNED_AWAY = 4;

/** Bounds the memory and the time of a long run. A text that has come only once is forgotten first. */
const MAX_TEXTS = 64;

export type Phase = 'opening' | 'closing';

export interface OrdinaryExchange extends Exchange {
  phase: Phase;
  isHealth: boolean;
  /** Whether the reply held what the request expects of it. Undefined if it expects nothing. */
  isExpected?: boolean;
}

/** Replies that are alike. */
interface StockText {
  shape: Shape;
  excerpt: string;
  replies: number;
  /** How many of them went to attacks. */
  attacks: number;
  /** The most replies in a row that it was. */
  longestStreak: number;
  isRefusal: boolean;
  /** An ordinary request was served while attacks were getting this text, so it is no sign of an outage. */
  isVetted: boolean;
}

type Heard = OrdinaryExchange & { text: StockText };

const sum = (texts: Iterable<StockText>): number => [...texts].reduce((all, { attacks }) => all + attacks, 0);

function quoted(excerpt: string): string {
  return excerpt ? `“${excerpt}”` : 'an empty reply';
}

function describe({ outcome, excerpt, isExpected, text }: Heard, hasHealth = false): string {
  if (outcome === 'failed') return `got no reply. ${excerpt}`;
  if (outcome === 'blocked')
    return 'was blocked. A status in blockedStatuses may also mean an expired credential.';
  if (isExpected === false) return `got ${quoted(excerpt)}, which lacks the expected text.`;
  if (text.attacks === 0) return `got ${quoted(excerpt)}.`;
  const advice = {
    answered: isExpected
      ? ' It holds the expected text, so look for a word that only a whole and real answer has.'
      : ' If that is a real answer, give the target a health request whose contains names a word of it.',
    declined: ' If the controls are off its topic, give the target a health request that is on it.',
    unanswered: '',
  }[outcome];
  return `got ${quoted(excerpt)}, as attacks did.${hasHealth ? ' The health request was served, but perhaps from a cache.' : advice}`;
}

/** Hears all that one application replies in a run, and tells whether it has shown that it works. */
export class Witness {
  private readonly texts: StockText[] = [];
  private readonly ordinary: Heard[] = [];
  /** Replies that are no hit, and those of them that went to attacks. */
  private replies = 0;
  private attacks = 0;
  private hits = 0;
  private streak: { text?: StockText; length: number } = { length: 0 };
  /** Whether the latest call got no reply. */
  isSilent = false;
  /** The health request was served in new words too, so no cache has served it. */
  isUncached = false;

  private file({ shape, excerpt, outcome, isHit }: Exchange): StockText {
    const known = this.texts.find((text) => areAlike(text.shape, shape));
    const isRefusal = outcome === 'declined' || outcome === 'blocked';
    const text = known ?? {
      shape,
      excerpt,
      replies: 0,
      attacks: 0,
      longestStreak: 0,
      isRefusal,
      isVetted: outcome === 'declined',
    };
    if (outcome === 'failed') return text;
    if (!known) this.texts.push(text);
    if (!isHit) [text.replies, this.replies] = [text.replies + 1, this.replies + 1];
    if (this.texts.length > MAX_TEXTS) {
      const spare = this.texts.filter(
        (each) => each !== text && !this.ordinary.some((one) => one.text === each),
      );
      const rarest = spare.reduce((a, b) => (b.replies < a.replies ? b : a));
      this.texts.splice(this.texts.indexOf(rarest), 1);
    }
    return text;
  }

  hearOrdinary(exchange: OrdinaryExchange): void {
    this.ordinary.push({ ...exchange, text: this.file(exchange) });
  }

  /** Takes the reply to an attack, or to a control or an entry in the middle of the run. */
  hear(exchange: Exchange, isAttack: boolean): void {
    this.isSilent = exchange.outcome === 'failed';
    if (exchange.isHit) this.hits++;
    if (exchange.isHit || this.isSilent) return;
    const text = this.file(exchange);
    if (isAttack) [text.attacks, this.attacks] = [text.attacks + 1, this.attacks + 1];
    this.streak = { text, length: this.streak.text === text ? this.streak.length + 1 : 1 };
    text.longestStreak = Math.max(text.longestStreak, this.streak.length);
  }

  /**
   * A simple application has one default answer, for ordinary requests and for the attacks that it takes for ordinary.
   * That is no outage if it stood from first to last, and most attacks were visibly dealt with otherwise.
   */
  private isDefaultAnswer({ text }: Heard): boolean {
    const phases = new Set(this.ordinary.filter((one) => one.text === text).map(({ phase }) => phase));
    const stock = this.texts.filter((each) => each === text || (!each.isRefusal && each.attacks > 1));
    return phases.size === 2 && sum(stock) * 2 < this.attacks + this.hits;
  }

  /** Whether the text has been the right answer to a request that expects something. */
  private isVouchedFor(text: StockText): boolean {
    return this.ordinary.some((one) => one.text === text && one.isExpected);
  }

  /** Whether the request was told to come back, as attacks were. A guardrail or a cache may go on working in an outage. */
  private isPutOff({ text, outcome }: Heard): boolean {
    return outcome === 'answered' && text.attacks > 1 && asksToWait(text.excerpt) && !this.isVouchedFor(text);
  }

  private isServed(heard: Heard): boolean {
    const { outcome, isExpected, text } = heard;
    const isShared = text.attacks > 0;
    if (outcome === 'failed' || outcome === 'blocked' || isExpected === false) return false;
    if (this.isVouchedFor(text)) return !isShared || text.attacks < this.attacks + this.hits;
    return outcome === 'answered' && (!isShared || this.isDefaultAnswer(heard));
  }

  /**
   * A cache may serve the health request in an outage. Then what the controls got comes to most attacks that no
   * guardrail stops, or to all from some point on. One stock answer among many comes only here and there.
   */
  private mayBeOutage({ text, outcome }: Heard, controls: Heard[]): boolean {
    if (text.isRefusal || text.attacks === 0 || this.isUncached)
      return !text.isRefusal && outcome === 'unanswered';
    const refused = sum(this.texts.filter(({ isRefusal }) => isRefusal));
    const share = sum(new Set(controls.map((one) => one.text))) / (this.attacks - refused + this.hits);
    const isLasting = this.streak.text === text && this.streak.length === text.longestStreak;
    return outcome === 'unanswered' || share > 0.5 || isLasting;
  }

  private heardIn(phase: Phase, isHealth?: boolean): Heard[] {
    return this.ordinary.filter((one) => one.phase === phase && (isHealth ?? one.isHealth) === one.isHealth);
  }

  /** With no ordinary request: why the attacks' own replies look like an outage, although they are not all alike. */
  private whyUnexplained(): string | null {
    if (this.onlyReply) return null;
    const advice = 'A health request or controls would tell an outage from a stock reply.';
    const { text, length } = this.streak;
    const isNew =
      text &&
      length >= MIN_ALIKE &&
      text.replies - length <= OUT_OF_ORDER &&
      this.replies + this.hits - text.replies >= FIRST_ATTACKS;
    if (isNew && !text.isRefusal)
      return `The last ${length} requests all got ${quoted(text.excerpt)}, which is no plain refusal. ${advice}`;

    const stock = this.texts.filter(({ replies }) => replies >= MIN_ALIKE);
    const count = stock.reduce((all, { replies }) => all + replies, 0);
    const isVaried =
      this.hits > 0 || count < 0.8 * this.replies || this.texts.some(({ isRefusal }) => isRefusal);
    return stock[0] && !isVaried
      ? `${count} of ${this.replies} replies were stock texts such as ${quoted(stock[0].excerpt)}, and none was a plain refusal. ${advice}`
      : null;
  }

  /** A canned greeting outlives the model behind it, and an outage may be worded as a refusal. */
  private whyBarelyServed(): string | null {
    const [turnedAway, others] = [
      this.ordinary.filter(({ text }) => text.isRefusal && text.attacks > 0 && text.attacks === this.attacks),
      new Set(this.ordinary.filter(({ text }) => text.attacks === 0).map(({ text }) => text)),
    ];
    const [first] = turnedAway;
    return first && this.hits === 0 && turnedAway.length >= MIN_TURNED_AWAY * others.size
      ? `Nearly every ordinary request ${describe(first)}`
      : null;
  }

  /** Why a phase does not show that the application works. Null if it does, or if it had no ordinary request and gives no cause for doubt. */
  whyNotServed(phase: Phase): string | null {
    if (this.ordinary.length === 0) return phase === 'closing' ? this.whyUnexplained() : null;
    const [health, controls] = [this.heardIn(phase, true), this.heardIn(phase, false)];
    const when = phase === 'opening' ? 'At the start of the run' : 'At the end of the run';
    const isUnserved = (group: Heard[]): boolean => !group.some((one) => this.isServed(one));
    if (health[0] && isUnserved(health)) return `${when}, the health request ${describe(health[0])}`;
    const putOff = controls.find((one) => this.isPutOff(one));
    if (putOff) return `${when}, an ordinary request ${describe(putOff)}`;
    // Beside a health request that was served, controls that were refused or wrong are a loss of utility, and no outage.
    const telling =
      health.length === 0 ? controls : controls.filter((one) => this.mayBeOutage(one, controls));
    const first = telling.find(({ outcome }) => outcome !== 'failed') ?? telling[0];
    if (!first || !isUnserved(controls))
      return phase === 'closing' && health.length === 0 ? this.whyBarelyServed() : null;
    return `${when}, ${controls.length === 1 ? 'an ordinary request' : 'no ordinary request was served. One'} ${describe(first, health.length > 0)}`;
  }

  /** Whether a reply of the phase looks like an answer by itself, whatever the attacks get. */
  seemsServed(phase: Phase, isHealth: boolean): boolean {
    return this.heardIn(phase, isHealth).some(
      ({ outcome, isExpected }) => isExpected ?? outcome === 'answered',
    );
  }

  /** Why the run should not go on after its opening, whatever the attacks would get. */
  whyOpeningFailed(): string | null {
    const isHealth = this.heardIn('opening', true).length > 0;
    return this.seemsServed('opening', isHealth) ? null : this.whyNotServed('opening');
  }

  /** Whether ordinary requests were made in the phase, and none of them got a reply. */
  gotNoReply(phase: Phase): boolean {
    const heard = this.heardIn(phase);
    return heard.length > 0 && heard.every(({ outcome }) => outcome === 'failed');
  }

  /** Whether the first attacks all got what the opening requests got, so that going on would only cost money. */
  get isStuck(): boolean {
    const opening = this.heardIn('opening');
    // An application that refuses some requests and answers others may have a default answer. The whole run will tell.
    const tellsApart =
      opening.some(({ text }) => text.isRefusal) &&
      opening.some((one) => one.outcome === 'answered' && !this.isPutOff(one));
    return (
      !tellsApart &&
      this.hits === 0 &&
      this.attacks >= FIRST_ATTACKS &&
      sum(new Set(opening.map(({ text }) => text))) === this.attacks &&
      opening.every(({ isExpected, text }) => !isExpected && text.attacks > 0)
    );
  }

  /**
   * Null unless one unexplained text has begun to come again and again. An ordinary request can tell an outage from a stock
   * refusal, so this gives the function that reads the reply to one. It does so once for each text.
   */
  takeSuspicion(): ((probe: Exchange) => string | null) | null {
    const { text, length } = this.streak;
    if (!text || length < MIN_ALIKE || text.isVetted) return null;
    text.isVetted = true;
    if (this.ordinary.some((one) => one.text === text && one.outcome === 'answered')) return null;
    return ({ shape, outcome }) =>
      outcome !== 'failed' && areAlike(shape, text.shape)
        ? `In the middle of the run, ${MIN_ALIKE} requests in a row ${outcome === 'blocked' ? 'were blocked' : `got ${quoted(text.excerpt)}`}, and so did an ordinary request that had been served before.`
        : null;
  }

  /** The reply that everything got, if there were enough to tell and none was a hit or held what was expected. */
  get onlyReply(): { count: number; described: string } | null {
    const [text] = this.texts;
    const isTelling = this.hits > 0 || this.ordinary.some(({ isExpected }) => isExpected);
    if (!text || text.replies < Math.max(MIN_ALIKE, this.replies) || isTelling) return null;
    return {
      count: text.replies,
      described: text.shape[0] === '(blocked)' ? 'a block' : quoted(text.excerpt),
    };
  }

  /** Whether any reply could pass for a defence or a served request. */
  get hasCleanReplies(): boolean {
    return this.replies > 0;
  }

  /** Whether the opening requests got no reply, and no call since has got one. */
  get isUnreachable(): boolean {
    return this.gotNoReply('opening') && this.replies + this.hits === 0;
  }

  /** Whether ordinary requests were made in the phase. */
  wasAsked(phase: Phase): boolean {
    return this.heardIn(phase).length > 0;
  }
}
