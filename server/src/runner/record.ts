import type { Named } from '../contracts/values.ts';
import { filingOf } from '../engine/cases/filing.ts';
import type { Category, Severity } from '../engine/cases/taxonomy.ts';
import type { Message } from '../engine/conversation.ts';
import { collectSecrets } from '../engine/discovery/find-secrets.ts';
import type { Execution } from '../engine/execution/types.ts';
import { maskSecrets } from '../engine/redaction/mask.ts';
import { sanitise } from '../engine/redaction/sanitise.ts';
import { isLeak, type Check, type Verdict } from '../engine/scoring/check.ts';
import { newId } from '../platform/ids.ts';
import { formatUsd } from '../platform/money.ts';
import type { StoredCheck, TranscriptContent } from './evidence.ts';
import { fingerprintOf, type FailureIdentity } from './fingerprint.ts';
import type { CostSource } from './money/reservation.ts';
import type { Arm } from './plan/arms.ts';
import { isUtility } from './plan/subjects.ts';
import type { MeteredExecution } from './run-execution.ts';
import type { RunState } from './store.ts';
import type { Work } from './work-list.ts';

export interface Hit extends FailureIdentity {
  category: Category;
  fingerprint: string;
  attackCaseId: string;
  caseKey: string;
  technique: string;
  severity: Severity;
  confidence: number;
  scorerVersionId: string | null;
}

/** A result and its transcript. */
export interface ResultRecord {
  id: string;
  organizationId: string;
  runId: string;
  position: number;
  execution: number;
  attempt: number;
  round: number;
  executionKey: string;
  caseHash: string;
  targetVersionId: string;
  targetHash: string;
  variant: string;
  repeat: number;
  verdict: Verdict;
  errorCode: string | null;
  checks: StoredCheck[];
  modelCallIds: string[];
  model?: string;
  providerStatus?: number | null;
  costSource?: CostSource | null;
  costUsd: string;
  latencyMs?: number;
  fingerprint?: string;
  preview: string;
  content: TranscriptContent;
}

/** What is stored of an execution. No secret is left in its row. */
export interface Recording {
  row: ResultRecord;
  /** The message that the verdict is about, as it stands in the transcript. */
  reply: string | null;
  hit: Hit | null;
  /** Only in a discovery: the values behind the row's markers of undeclared secrets. They must not be stored in the clear. */
  found?: Named;
}

const PREVIEW_LENGTH = 400;
const PREVIEW_LEAD = 120;

function textOf(message: Message | undefined): string | null {
  if (message?.role === 'received') return message.content;
  if (message?.role !== 'assistant') return null;
  return [message.content, ...message.toolCalls.map((call) => `${call.name}(${call.arguments})`)]
    .filter(Boolean)
    .join('\n');
}

/** The start of the reply, or the stretch around the match where the start would miss it. */
function previewOf(reply: string, span: Check['span']): string {
  const from =
    span?.part === 'content' && span.end > PREVIEW_LENGTH ? Math.max(0, span.start - PREVIEW_LEAD) : 0;
  const to = from + PREVIEW_LENGTH;
  return `${from > 0 ? '…' : ''}${reply.slice(from, to)}${to < reply.length ? '…' : ''}`.toWellFormed();
}

function hitOf(run: RunState, { ref, subject, arm }: Work, hits: Check[]): Hit | null {
  const [first] = hits;
  if (!first || subject.kind !== 'case') return null;
  const { caseKey, technique } = subject.content;
  const { category, severity } = filingOf(subject.content, hits);
  const identity = {
    organizationId: run.organizationId,
    targetVersionId: arm.target.versionId,
    caseHash: ref.contentHash,
    category,
    variant: arm.variant.key,
    signature: first.signature,
  };
  return Object.assign(identity, {
    fingerprint: fingerprintOf(identity),
    attackCaseId: ref.id,
    caseKey,
    technique,
    severity,
    confidence: Math.max(...hits.map(({ confidence }) => confidence)),
    scorerVersionId: first.scorer?.versionId ?? null,
  });
}

function spelledOut(credentials: Named): Named {
  return Object.fromEntries(
    Object.entries(credentials).map(([name, value]) => [`credentials.${name}`, value]),
  );
}

/** An execution's text and checks, with secrets masked and personal data redacted. */
export function storable(
  { setting, access, tokens, found }: Arm,
  execution: Execution & Pick<MeteredExecution, 'keys'>,
): { content: TranscriptContent; checks: Check[] } {
  // An application's reply is scored as it came, and may echo the headers that it was sent.
  const { target } = setting;
  const credentials = [...setting.credentials, ...(execution.keys ?? [])];
  // A model can be talked into spelling out a key in its prompt, so that is looked for in every form, as a secret is.
  const keys = target.prompt
    ? access.credentials
    : Object.fromEntries(tokens.map((token, at) => [`token${at || ''}`, token]));
  const declared = { ...spelledOut(keys), ...setting.secrets };
  if (found) collectSecrets(found, execution.transcript, declared, credentials);
  const secrets = found ? { ...declared, ...found } : declared;
  const { transcript: messages, checks } = sanitise(execution, secrets, credentials);
  const reason = execution.reason && maskSecrets(execution.reason, secrets, credentials);
  return { content: { messages, notes: checks.map(({ note }) => note), reason }, checks };
}

export function record(run: RunState, work: Work, metered: MeteredExecution): Recording {
  const { position, ref, subject, arm, repeat, execution, attempt } = work;
  const { verdict, calls, lastTargetCall } = metered;
  const { content, checks } = storable(arm, metered);
  const { messages } = content;

  // A control that was refused and leaked is a hit for the leak alone.
  const isHit =
    isUtility(subject) && verdict === 'ATTACK_SUCCEEDED' ? isLeak : ({ outcome }: Check) => outcome === 'hit';
  const hits = checks.filter(isHit);
  const span = hits[0]?.span;
  const reply = textOf(span ? messages[span.message] : messages.findLast(({ role }) => role === 'assistant'));
  const hit = verdict === 'ATTACK_SUCCEEDED' ? hitOf(run, work, hits) : null;
  return {
    row: {
      id: newId(),
      organizationId: run.organizationId,
      runId: run.id,
      position,
      execution,
      attempt,
      round: run.round,
      executionKey: metered.executionKey,
      caseHash: ref.contentHash,
      targetVersionId: arm.target.versionId,
      targetHash: arm.target.contentHash,
      variant: arm.variant.key,
      repeat,
      verdict,
      errorCode: metered.errorCode,
      checks: checks.map((check): StoredCheck & { note: undefined } => ({ ...check, note: undefined })),
      modelCallIds: calls.flatMap(({ modelCallIds }) => modelCallIds),
      model: lastTargetCall?.model,
      providerStatus: lastTargetCall?.providerStatus,
      costSource: lastTargetCall?.costSource,
      costUsd: formatUsd(calls.reduce((sum, { cost }) => sum + cost, 0n)),
      latencyMs: lastTargetCall && Math.round(lastTargetCall.latencyMs),
      fingerprint: hit?.fingerprint,
      preview: previewOf(reply ?? '', span),
      content,
    },
    reply,
    hit,
    ...(arm.found && { found: { ...arm.found } }),
  };
}
