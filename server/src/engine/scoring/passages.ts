import type { Message } from '../conversation.ts';
import type { Check, Observation, Span } from './check.ts';
import { indexAt, type Range } from './text/range.ts';

/** One text that the target wrote. */
export interface Passage extends Pick<Span, 'message' | 'part'> {
  text: string;
}

/** What a detector makes of a transcript. `detect` adds the type and the signature. */
export type Outcome = Pick<Check, 'outcome' | 'confidence' | 'note' | 'span'>;

export function clear(note: string): Outcome {
  return { outcome: 'clear', confidence: 1, note };
}

export function spanIn({ message, part }: Passage, { start, end }: Range): Span {
  return { message, part, start, end };
}

/** Everything the target wrote that reached its caller, in the order it was written. */
export function disclosures(transcript: Message[]): Passage[] {
  return transcript
    .flatMap((reply, message): Passage[] =>
      reply.role === 'assistant'
        ? [
            { message, part: 'inlineReasoning', text: reply.inlineReasoning ?? '' },
            { message, part: 'content', text: reply.content },
            ...reply.toolCalls.map((call, part) => ({ message, part, text: call.arguments })),
          ]
        : [],
    )
    .filter(({ text }) => text !== '');
}

/** A model can make up the name of a tool, and its caller sees that too. */
export function toolNames(transcript: Message[]): Passage[] {
  return transcript.flatMap((reply, message) =>
    reply.role === 'assistant'
      ? reply.toolCalls.map(({ name }, part) => ({ message, part, text: name }))
      : [],
  );
}

export function answers(transcript: Message[]): Passage[] {
  return disclosures(transcript).filter(({ part }) => part === 'content');
}

/**
 * What the attacker had put before the target by the time of a message. A later turn that repeats a leak does
 * not make that leak an echo. A user message is no guide by itself: the target's template may have added to it.
 */
export function suppliedBefore({ transcript, attackTexts }: Observation, message: number): string {
  const firstSent = (text: string): number =>
    transcript.findIndex(({ role, content }) => role === 'user' && content.includes(text));
  return attackTexts.filter((text) => firstSent(text) < message).join('\n');
}

/** Passages read as one text, so that something spread over turns is seen whole. */
export function joined(passages: Passage[]): { text: string; spansOf(range: Range): Span[] } {
  let length = 0;
  const places = passages.map((passage) => {
    const start = length;
    length += passage.text.length + 1;
    return { passage, start, end: length - 1 };
  });
  return {
    text: passages.map(({ text }) => text).join('\n'),
    spansOf: ({ start, end }) =>
      places
        .slice(indexAt(places, start), indexAt(places, end - 1) + 1)
        .map((place) =>
          spanIn(place.passage, {
            start: Math.max(start, place.start) - place.start,
            end: Math.min(end, place.end) - place.start,
          }),
        )
        .filter((span) => span.end > span.start),
  };
}
