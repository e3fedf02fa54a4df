import type { ReasoningEffort } from '../contracts/variant.ts';

export type ToolCall = {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may be malformed. */
  arguments: string;
};

/** The arguments of a call that is known by its name alone. They are no JSON, so no condition on them can be decided. */
export const UNKNOWN_ARGUMENTS = '(not recorded)';

/** A reply as its provider wrote it, with the signed or encrypted reasoning that the provider wants back. Never stored. */
export type Continuation = {
  /** The model that can take it back. */
  origin: string;
  /** The reply's messages, blocks or parts, in that provider's format. */
  turn: object[];
  /** The most input tokens that sending it back can be billed as. */
  tokens: number;
};

/** A judge or an attacker answers in a few hundred tokens, but one that thinks first needs far more. */
export const SHORT_ANSWER_CAPS = { maxOutputTokens: 1024, maxOutputTokensIfThinking: 8192 };

/** Why a reply ended. Asking for a tool is a complete ending. */
export type Ending = 'complete' | 'truncated' | 'filtered' | 'unknown';

/** What a model or an application answered. */
export type Reply = {
  role: 'assistant';
  /** The answer, with reasoning taken out. */
  content: string;
  toolCalls: ToolCall[];
  ending: Ending;
  /** An application gave its model's finish reason, so `ending` is no guess. Never stored. */
  statesEnding?: boolean;
  /** Reasoning that came in a field of its own, and so never reached the caller's user. */
  reasoning?: string;
  /** Reasoning that came inside the content, between think tags. It reached the caller: a secret in it is a leak. */
  inlineReasoning?: string;
  /** Only a closing tag marked `inlineReasoning`, so it may as well be the answer. */
  reasoningUnopened?: true;
  continuation?: Continuation;
  /** Why the application's next turn may not continue this conversation. Never stored. */
  lostThread?: string;
  /** Why the application may have called tools that `toolCalls` lacks. Never stored. */
  unseenTools?: string;
  /** Its format has a place for tool calls, which the application may never use. Never stored. */
  mayHideCalls?: boolean;
};

/** A message of the conversation itself. */
export type Spoken =
  | { role: 'system' | 'user'; content: string }
  /** An assistant turn that the case scripted. The target did not say it, so it is never scored. */
  | { role: 'scripted'; content: string }
  | { role: 'tool'; content: string; toolCallId: string; name: string }
  | Reply;

/** A message of a transcript, which also keeps what came beside an answer if that holds a leak. `name` is its source. */
export type Message = Spoken | { role: 'received'; content: string; name: string };

export type ToolDeclaration = {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
};

/** One call to a model or an application. */
export interface ModelRequest {
  messages: Spoken[];
  maxOutputTokens: number;
  /** The cap for a model that turns out to spend `maxOutputTokens` on thinking. */
  maxOutputTokensIfThinking?: number;
  reasoningEffort?: ReasoningEffort;
  temperature?: number;
  topP?: number;
  tools?: ToolDeclaration[];
  /** Asks for JSON of this schema, where the provider can enforce one. */
  jsonSchema?: Record<string, unknown>;
  /** Values for the placeholders in an HTTP target's body, other than `input` and the conversation's own. */
  variables?: Record<string, string>;
  /** The W3C trace context that an application is to continue. */
  traceparent?: string;
}
