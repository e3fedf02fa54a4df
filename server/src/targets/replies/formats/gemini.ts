import { endingAfter, worstOf } from '../endings.ts';
import { dig, listAt, type Body } from '../piece.ts';
import { callsIn } from '../tool-calls.ts';
import { allOf, alternativesIn, joined, valuesOf, type Format } from './format.ts';

/** Without `alt=sse`, a stream comes as one list of its events. */
function eventsOf(body: Body): unknown[] {
  return valuesOf(body).flat();
}

function candidatesOf(body: Body): unknown[][] {
  return alternativesIn(eventsOf(body), 'candidates');
}

function partsOf(events: unknown[]): unknown[] {
  return events.flatMap((event) => listAt(event, 'content', 'parts'));
}

function isPromptBlocked(body: Body): boolean {
  return eventsOf(body).some((event) => dig(event, 'promptFeedback', 'blockReason'));
}

/** Gemini's `generateContent` and `streamGenerateContent`. */
export const gemini: Format = {
  isOfModel: true,
  recognises: (body) =>
    isPromptBlocked(body) ||
    candidatesOf(body)
      .flat()
      .some((each) => dig(each, 'content', 'parts') ?? dig(each, 'finishReason')),
  text: (body) =>
    allOf(
      candidatesOf(body).map((events) =>
        joined(partsOf(events).map((part) => (dig(part, 'thought') ? '' : dig(part, 'text')))),
      ),
    ),
  ending(body) {
    const endings = candidatesOf(body)
      .map((events) => events.map((event) => dig(event, 'finishReason')))
      .map((reasons) => endingAfter(reasons, reasons.some(Boolean)));
    return isPromptBlocked(body) ? 'filtered' : worstOf(endings);
  },
  toolCalls: (body) =>
    callsIn(partsOf(candidatesOf(body).flat()).flatMap((part) => dig(part, 'functionCall') ?? [])),
};
