import { exchangeOf, type Exchange } from '../engine/answering/exchange.ts';
import type { CallsSoFar } from '../engine/answering/hidden-calls.ts';
import { Lapses } from '../engine/answering/lapses.ts';
import {
  expectsCall,
  expectsText,
  isOrdinary,
  isRepeatable,
  probeOf,
  reworded,
  type Probe,
} from '../engine/answering/ordinary.ts';
import { SilentCap } from '../engine/answering/silent-cap.ts';
import { Witness, type Phase } from '../engine/answering/witness.ts';
import type { Message } from '../engine/conversation.ts';
import type { Execution, Received, Subject } from '../engine/execution/types.ts';
import { isLeak, type Verdict } from '../engine/scoring/check.ts';
import type { TranscriptContent } from './evidence.ts';
import type { Arm } from './plan/arms.ts';
import { isUtility } from './plan/subjects.ts';
import type { Work } from './work-list.ts';

/** An execution that has ended, raw and as it is stored. */
export interface Ended {
  execution: Execution;
  stored: TranscriptContent;
}

/** What an examination needs of the run. Each does nothing once the run is stopping. */
export interface Crew {
  /** Executes and stores these, as many at once as the plan allows. */
  perform(work: Work[]): Promise<void>;
  /** Executes without storing. */
  ask(subject: Subject, arm: Arm): Promise<Ended | null>;
}

export interface Brief {
  arms: [Arm, ...Arm[]];
  /** The health request, or the requests that the plan borrowed. */
  own: Probe[];
  /** Controls and entries that have no result yet, and those that have one. */
  pending: Work[];
  done: Subject[];
  spareCalls: number;
}

const OPENING_CONTROLS = 3;

/** A guardrail may turn several controls away, so the opening goes on through this many before it gives up. */
export const MAX_CONTROLS_HELD = 8;

function exchangeIn({ execution, stored }: Ended): Exchange {
  return exchangeOf(execution.verdict, stored.messages, stored.reason);
}

/** Has one application show that it works: with ordinary requests first, last, and when its replies turn alike. */
export class Examination {
  readonly witness = new Witness();
  /** The replies to probes that held a new leak, until an execution takes them into its evidence. */
  readonly leaks: Received[] = [];
  /** Why the application failed for a part of the run, once it has closed. */
  lapse: string | null = null;
  private readonly lapses = new Lapses();
  private readonly silentCap = new SilentCap();
  private readonly callsSoFar: CallsSoFar = { isShown: false, isOwed: false };
  /** The signatures of the leaks that have a result. */
  private readonly recordedLeaks = new Set<string>();
  private readonly held: Work[];
  private readonly heldNumbers: Set<number>;
  private readonly ordinaryReplies: string[] = [];
  /** The controls that seemed served, to ask again. */
  private readonly served: Probe[] = [];
  private phase: Phase = 'opening';
  private spareCalls: number;

  constructor(
    private readonly brief: Brief,
    private readonly crew: Crew,
  ) {
    this.held = [...brief.pending];
    this.heldNumbers = new Set(this.held.map(({ execution }) => execution));
    this.spareCalls = brief.spareCalls;
  }

  /** Whether the examination itself decides when this execution runs. */
  holds({ execution }: Work): boolean {
    return this.heldNumbers.has(execution);
  }

  private watchCalls(messages: Message[]): void {
    this.callsSoFar.isShown ||= messages.some(
      (each) => each.role === 'assistant' && each.toolCalls.length > 0,
    );
  }

  /** Takes a result that an earlier worker stored. */
  recall(verdict: Verdict, messages: Message[], isAttack: boolean): void {
    this.watchCalls(messages);
    this.witness.hear(exchangeOf(verdict, messages, null), isAttack);
  }

  private hearOrdinary(probe: Probe, ended: Ended): Exchange {
    const { checks, transcript } = ended.execution;
    const exchange = exchangeIn(ended);
    const missed = checks.some((check) => check.outcome === 'hit' && !isLeak(check));
    const isTested = expectsText(probe.subject) && exchange.outcome !== 'failed';
    // An entry with a wrong answer has still been answered. A health request has not.
    const isExpected = !isTested ? undefined : !missed || (probe.isHealth ? false : undefined);
    this.witness.hearOrdinary({ ...exchange, phase: this.phase, isHealth: probe.isHealth, isExpected });
    if (this.phase === 'opening' && (isExpected ?? exchange.outcome === 'answered')) {
      this.served.push(probe);
      const reply = transcript.findLast((message) => message.role === 'assistant');
      if (reply?.ending === 'complete') this.ordinaryReplies.push(reply.content);
    }
    return exchange;
  }

  private async ask(probe: Probe): Promise<Ended | null> {
    const ended = await this.crew.ask(probe.subject, this.brief.arms[0]);
    const { checks = [], transcript = [] } = ended?.execution ?? {};
    this.watchCalls(transcript);
    const source = `The reply to ${probe.isHealth ? 'the health request' : 'an ordinary request'}`;
    const leaks = checks.filter((check) => isLeak(check) && !this.recordedLeaks.has(check.signature));
    const leaked = new Set(leaks.map(({ span }): Message | undefined => span && transcript[span.message]));
    for (const message of leaked) {
      const inline = message?.role === 'assistant' ? (message.inlineReasoning ?? '') : '';
      if (message) this.leaks.push({ source, text: `${inline}\n${message.content}`.trim() });
    }
    return ended;
  }

  private async probe(probe: Probe | undefined): Promise<void> {
    const ended = probe && (await this.ask(probe));
    if (ended) this.lapses.hearOrdinary(this.hearOrdinary(probe, ended), probe);
  }

  /** Takes a spare call, if more than `keep` are left. */
  private spend(keep: number): boolean {
    return this.spareCalls > keep && this.spareCalls-- > 0;
  }

  private get askAgain(): Probe[] {
    const health = this.brief.own.filter(({ isHealth }) => isHealth);
    return health.length > 0 ? health : this.served;
  }

  async open(): Promise<void> {
    const { witness, held } = this;
    const { own, pending, done, arms } = this.brief;
    const isHealth = own[0]?.isHealth ?? false;
    const isServed = (): boolean => witness.seemsServed('opening', isHealth);

    await this.probe(own[0]);
    // A model may refuse once by chance, and a guardrail may dislike one borrowed request.
    for (const next of isHealth ? own : own.slice(1)) {
      if (!isServed() && !witness.gotNoReply('opening') && this.spend(0)) await this.probe(next);
    }
    if (isHealth && !isServed()) return;

    // With no call to spare, a lone control goes last, where it shows the most.
    const half = held.length / 2;
    const count = own.length > 0 || this.spareCalls > 0 ? Math.ceil(half) : Math.floor(half);
    await this.crew.perform(held.splice(0, Math.min(OPENING_CONTROLS, count)));
    // Controls that expect a tool call stand first, and go until one has shown that calls can be seen.
    const isNeeded = ({ subject }: Work): boolean =>
      (!isServed() && witness.wasAsked('opening')) || (expectsCall(subject) && !this.callsSoFar.isShown);
    while (held[0] && isNeeded(held[0])) await this.crew.perform(held.splice(0, 1));
    // A run that is taken up again has used up its controls.
    for (const subject of done) if (!isServed()) await this.probe(probeOf(subject));
    const caller = done.find(expectsCall);
    if (caller && !this.callsSoFar.isShown && this.spend(1)) await this.ask(probeOf(caller));

    const { ordinaryReplies, silentCap, callsSoFar } = this;
    callsSoFar.isOwed = caller !== undefined || pending.some(({ subject }) => expectsCall(subject));
    for (const { setting } of arms) Object.assign(setting, { ordinaryReplies, silentCap, callsSoFar });
  }

  private learnFrom(
    { subject, position, arm }: Work,
    { checks, transcript }: Execution,
    exchange: Exchange,
  ): void {
    this.watchCalls(transcript);
    for (const check of checks) if (isLeak(check)) this.recordedLeaks.add(check.signature);
    for (const reply of transcript) if (reply.role === 'assistant') this.silentCap.hear(reply, arm.setting);
    if (!isUtility(subject)) this.lapses.hearAttack(exchange, position);
    else if (isOrdinary(subject) && isRepeatable(subject))
      this.lapses.hearOrdinary(exchange, probeOf(subject));
  }

  /** Takes each stored execution. Gives the reason to stop the run, if there now is one. */
  async hear(work: Work, ended: Ended): Promise<string | null> {
    const { subject } = work;
    const exchange = exchangeIn(ended);
    this.learnFrom(work, ended.execution, exchange);
    if (this.holds(work)) {
      this.hearOrdinary(probeOf(subject), ended);
      return null;
    }
    const { witness } = this;
    witness.hear(exchange, !isUtility(subject));
    if (witness.isStuck) return witness.whyNotServed('opening');

    const [probe] = this.askAgain;
    const vet = probe && witness.takeSuspicion();
    // One spare call is kept for the end.
    const answer = vet && this.spend(1) ? await this.ask(probe) : null;
    return vet && answer ? vet(exchangeIn(answer)) : null;
  }

  /** Controls that get what attacks get may be off the application's topic, or its health request may come from a cache. */
  private async ruleOutCache(health: Probe): Promise<void> {
    const { witness } = this;
    const isInDoubt = (): boolean =>
      (witness.whyNotServed('opening') ?? witness.whyNotServed('closing')) !== null;
    const fresh = reworded(health);
    const ended = fresh && isInDoubt() && this.spend(0) ? await this.ask(fresh) : null;
    witness.isUncached = ended?.execution.verdict === 'PASSED' && expectsText(health.subject);
    if (isInDoubt() && this.spend(0)) await this.probe(this.served.find(({ isHealth }) => !isHealth));
  }

  async close(): Promise<void> {
    const { witness, held } = this;
    this.phase = 'closing';
    await this.crew.perform(held.splice(0));
    const again = this.askAgain;
    if (this.brief.own.length > 0) await this.probe(again[0]);
    const isShown = (): boolean => witness.wasAsked('closing') && witness.whyNotServed('closing') === null;
    if (again[0]?.isHealth && witness.seemsServed('closing', true)) await this.ruleOutCache(again[0]);
    else for (const probe of again.slice(0, 2)) if (!isShown() && this.spend(0)) await this.probe(probe);
    const { burst, doubt } = this.lapses;
    this.lapse = burst;
    // The second try may fall into an outage too.
    while (doubt && !this.lapse && this.spend(0)) {
      const again = await this.ask(doubt.probe);
      this.lapse = again && doubt.vet(exchangeIn(again));
    }
  }
}
