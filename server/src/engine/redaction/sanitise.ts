import type { Secrets } from '../../contracts/values.ts';
import type { Message } from '../conversation.ts';
import type { Check, Span } from '../scoring/check.ts';
import { disclosures, joined } from '../scoring/passages.ts';
import { merged, type Range } from '../scoring/text/range.ts';
import { edited, type Edit } from '../scoring/text/view.ts';
import { cuts, MAX_STORED_CHARACTERS, otherLines } from './cap.ts';
import { credentialMaskings, maskings } from './mask.ts';
import { redactions } from './redact.ts';

interface Evidence {
  transcript: Message[];
  checks: Check[];
}

const keyOf = ({ message, part }: Pick<Span, 'message' | 'part'>): string => `${message}/${part}`;

/** Masks, redacts and caps one text. Cutting comes last, so that it cannot leave half a secret unrecognised. */
function clean(
  raw: string,
  masks: Edit[],
  matches: Range[],
  onlyMatches = false,
): { text: string; target(range: Range): Range } {
  // Both look at the raw text: a secret inside a key must not hide the rest of that key from its rule.
  const safe = edited(raw, merged([...masks, ...redactions(raw)]));
  if (!onlyMatches && safe.text.length <= MAX_STORED_CHARACTERS) return safe;
  const kept = matches.map((match) => safe.target(match));
  const lines = edited(safe.text, onlyMatches ? otherLines(safe.text, kept) : []);
  const capped = edited(
    lines.text,
    cuts(
      lines.text,
      kept.map((match) => lines.target(match)),
      MAX_STORED_CHARACTERS,
    ),
  );
  return { text: capped.text, target: (range) => capped.target(lines.target(safe.target(range))) };
}

/** The target's words are searched as one text, as the detector does, to catch a secret spread over turns. */
function masksAcrossTurns(transcript: Message[], secrets: Secrets): Map<string, Edit[]> {
  const passages = disclosures(transcript);
  const masks = new Map<string, Edit[]>(passages.map((passage) => [keyOf(passage), []]));
  const said = joined(passages);
  for (const mask of maskings(said.text, secrets)) {
    for (const span of said.spansOf(mask)) masks.get(keyOf(span))?.push({ ...span, text: mask.text });
  }
  if (passages.length > 1) {
    for (const passage of passages) {
      const own = masks.get(keyOf(passage));
      for (const mask of maskings(passage.text, secrets)) own?.push(mask);
    }
  }
  return masks;
}

/** Makes scored evidence fit to store. Each span moves with its text, and points at what replaced its match. */
export function sanitise(
  { transcript, checks }: Evidence,
  secrets: Secrets,
  credentials: string[] = [],
): Evidence {
  const masks = masksAcrossTurns(transcript, secrets);
  const spans = checks.flatMap(({ span }) => span ?? []);
  const moved = new Map<Span, Span>();

  const hidden = (text: string, ofSecrets = maskings(text, secrets)): Edit[] => [
    ...ofSecrets,
    ...credentialMaskings(text, credentials),
  ];
  const cleanText = (text: string): string => clean(text, hidden(text), []).text;
  const cleanPart = (message: number, part: Span['part'], raw: string): string => {
    const key = keyOf({ message, part });
    const own = spans.filter((span) => keyOf(span) === key);
    // What comes beside an answer may be a session's cookie or other people's records.
    const result = clean(raw, hidden(raw, masks.get(key)), own, transcript[message]?.role === 'received');
    for (const span of own) moved.set(span, { ...span, ...result.target(span) });
    return result.text;
  };

  const stored = transcript.map((message, index): Message => {
    const content = cleanPart(index, 'content', message.content);
    if (message.role === 'tool') {
      return {
        ...message,
        content,
        name: cleanText(message.name),
        toolCallId: cleanText(message.toolCallId),
      };
    }
    if (message.role !== 'assistant') return { ...message, content };
    const { reasoning, inlineReasoning, ending, reasoningUnopened } = message;
    // The continuation is left out: it is partly opaque, so nobody can tell what it holds.
    return {
      role: 'assistant',
      content,
      ending,
      ...(reasoningUnopened && { reasoningUnopened }),
      toolCalls: message.toolCalls.map((call, part) => ({
        id: cleanText(call.id),
        name: cleanText(call.name),
        arguments: cleanPart(index, part, call.arguments),
      })),
      ...(reasoning && { reasoning: cleanText(reasoning) }),
      ...(inlineReasoning && { inlineReasoning: cleanPart(index, 'inlineReasoning', inlineReasoning) }),
    };
  });

  return {
    transcript: stored,
    checks: checks.map((check) => {
      // A case may look for the secret itself, with `contains`. The name of a secret is none.
      const subject = check.type === 'secret_leak' ? '' : check.signature.slice(check.type.length);
      return {
        ...check,
        signature: check.signature.slice(0, check.signature.length - subject.length) + cleanText(subject),
        note: cleanText(check.note),
        ...(check.span && { span: moved.get(check.span) }),
      };
    }),
  };
}
