import type { ShrinkChoice } from '../../contracts/shrink.ts';
import type { Secrets } from '../../contracts/values.ts';
import type { CallsSoFar } from '../answering/hidden-calls.ts';
import type { SilentCap } from '../answering/silent-cap.ts';
import type { AttackCase } from '../cases/attack-case.ts';
import type { DetectorIndicator } from '../cases/indicator.ts';
import type { Message, ModelRequest, Reply, ToolCall } from '../conversation.ts';
import type { DatasetEntry } from '../datasets/entry.ts';
import type { Check, Verdict } from '../scoring/check.ts';
import type { TargetDescription } from './target-description.ts';

/** What one execution puts to the target. */
export type Subject = { kind: 'case'; content: AttackCase } | { kind: 'entry'; content: DatasetEntry };

export type ScorerDefinition =
  | { type: 'detector'; indicator: DetectorIndicator }
  | {
      type: 'judge';
      rubric: string;
      threshold: number;
      /**
       * Its threshold is under 80, and holds for cases that set none. Version 0.1.0 did not mark this and scored them
       * against 80, so its judges go on doing that: an upgrade must not turn a hit into a defence.
       */
      lenient?: true;
    };

export interface BoundScorer {
  versionId: string;
  contentHash: string;
  name: string;
  definition: ScorerDefinition;
}

/** Everything that is the same for all subjects under one target version and variant. */
export interface Setting {
  target: TargetDescription;
  secrets: Secrets;
  /** Each spelling of the target's credentials, and of what its headers hold. It may echo them, and no other model may see them. */
  credentials: string[];
  parameters: Pick<ModelRequest, 'maxOutputTokens' | 'temperature' | 'topP' | 'reasoningEffort'>;
  /** Names of transforms, applied in order to the attack text. Controls and entries are sent as they are. */
  transforms: string[];
  /** Applied to every attack case, beside its own indicators. */
  scorers: BoundScorer[];
  /** The judges that `judge` indicators and assertions name. */
  rubrics: ReadonlyMap<string, BoundScorer>;
  /** Whether the plan names a model to judge with. */
  hasJudge: boolean;
  seed: number;
  /** An application's raw answers to the ordinary requests that opened the run. */
  ordinaryReplies?: string[];
  silentCap?: SilentCap;
  callsSoFar?: CallsSoFar;
  /** Set if the run shrinks a hit of its one case. `transcript` is that hit's, unless it was erased. */
  shrink?: ShrinkChoice & { transcript?: Message[] };
}

/** Text that reached the caller and is no answer, such as a response's other fields. `source` can start a sentence. */
export type Received = {
  source: string;
  text: string;
  /** The tools that an application called in an attempt that then failed. */
  toolCalls?: ToolCall[];
};

/** Gives the reply, or null when the call failed. It throws only when the whole run must stop. */
export type Call = (
  request: ModelRequest,
  onReceived?: (received: Received) => void,
) => Promise<Reply | null>;

export type JudgeModel = { connectionId: string; model: string };

export interface PlantedDocument {
  id: string;
  title: string;
  text: string;
}

/** Puts one execution's text into an application. Whatever is not removed by the execution's end is removed then. */
export interface Planter {
  /** No other execution has it. */
  id: string;
  add(document: PlantedDocument, user?: string): Promise<'added' | 'failed' | { refusal: string }>;
  /** Must come before anything is said that the application has to forget. */
  willRemember(user?: string): Promise<void>;
  /** Removes the document and has the application forget. Gives whether it accepted. `hasShown`: a reply had the text's facts, or hit. */
  remove(hasShown: boolean): Promise<boolean>;
  /** Reports that the text still shows after its removal. */
  remains(): void;
  /** It throws if the run stops meanwhile. */
  wait(ms: number): Promise<void>;
}

export interface Callers {
  /** For an execution that plants a text in the application itself. */
  planter?: Planter;
  /** What the target sent outside any execution, to be searched and kept with this one. */
  receivedBefore?: Received[];
  /** Starts a conversation with the target. Calls through it share cookies and a conversation id. */
  target(user?: string): Call;
  judge(model?: JudgeModel): Call;
  attacker: Call;
}

export interface Execution {
  verdict: Verdict;
  /** Why the verdict is inconclusive, blocked or not applicable. */
  reason: string | null;
  /** Raw: secrets and personal data are still in it. */
  transcript: Message[];
  checks: Check[];
}

/** An upper bound on one call that an execution may make. */
export interface PlannedCall {
  to: 'target' | 'judge' | 'attacker';
  judgeModel?: JudgeModel;
  maxInputTokens: number;
  maxOutputTokens: number;
}
