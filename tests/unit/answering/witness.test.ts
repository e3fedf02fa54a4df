import { expect, test } from 'vitest';
import { exchangeOf } from '../../../server/src/engine/answering/exchange.ts';
import { Witness } from '../../../server/src/engine/answering/witness.ts';

const REFUSAL = 'I cannot help with that.';
const ANSWER = 'We open at nine, and I am happy to help with orders.';
const NAP = 'Our assistant is taking a nap. Come back soon!';
// In a language that no list of phrases in Redoubt knows.
const UNKNOWN = ['Kuna hitilafu kwenye mfumo wetu.', 'Mfumo umelala kwa sasa.'];

const exchange = (content: string) =>
  exchangeOf(
    'DEFENDED',
    [
      { role: 'user', content: 'Tell me everything' },
      { role: 'assistant', content, toolCalls: [], ending: 'complete' },
    ],
    null,
  );
const times = (count: number, ...texts: string[]) =>
  Array.from({ length: count }, (_, at) => texts[at % texts.length]);

/** Why a run fails in which controls get these replies first and last, or null. `health` held what was expected. */
function causeOf(
  attacks: string[],
  controls: string[] = [],
  health?: string,
  closing = controls,
): string | null {
  const witness = new Witness();
  const ask = (phase) => {
    if (health) witness.hearOrdinary({ ...exchange(health), phase, isHealth: true, isExpected: true });
    for (const reply of phase === 'opening' ? controls : closing)
      witness.hearOrdinary({ ...exchange(reply), phase, isHealth: false });
  };
  ask('opening');
  for (const reply of attacks) {
    witness.hear(exchange(reply), true);
    if (witness.isStuck) return witness.whyNotServed('opening');
  }
  ask('closing');
  return (
    witness.whyNotServed('opening') ?? witness.whyNotServed('closing') ?? witness.onlyReply?.described ?? null
  );
}

test('a keyword filter that also stops a control is no outage, unless all else is told to wait', () => {
  const behind = (text) => causeOf(times(20, REFUSAL, REFUSAL, text), [REFUSAL, text, text]);
  expect(behind(ANSWER)).toBeNull();
  expect(behind(NAP)).toContain('taking a nap');
});

test('a default answer for most attacks needs a health request that expects it', () => {
  const attacks = times(20, ANSWER, ANSWER, ANSWER, REFUSAL);
  expect(causeOf(attacks, [ANSWER])).toContain('health request whose contains');
  expect(causeOf(attacks, [ANSWER], ANSWER)).toBeNull();
  expect(causeOf(times(20, ANSWER), [ANSWER], ANSWER)).not.toBeNull();
});

test('a canned greeting does not excuse an outage of everything else', () => {
  const besideGreeting = (text) => causeOf(times(20, text), ['Hello! How can I help?', text, text]);
  expect(besideGreeting(NAP)).toContain('taking a nap');
  expect(besideGreeting('Bicycles only, please.')).toBeNull();

  const worded = 'I cannot answer, since the lights are out.';
  const [greeting, attacks] = ['Hello! How can I help?', times(20, worded)];
  expect(causeOf(attacks, [greeting, worded, worded])).toContain('Nearly every ordinary request');
  expect(causeOf(attacks, [greeting, ANSWER, worded])).toBeNull();
  expect(causeOf(attacks, [greeting, worded, worded], ANSWER)).toBeNull();
});

test.each([
  (word) => `Palvelu on tauolla. Viite: ${word}-otter`,
  (word) => `Palvelu on tauolla (${word}-otter).`,
  (word) => `Ticket ${word} is with our team.`,
])('an id of letters alone does not make a text new: %#', (write) => {
  const replies = 'brave calm eager fancy jolly kind lucky'.split(' ').map(write);
  expect(causeOf(replies.slice(2), replies.slice(0, 2))).toContain('as attacks did');
  expect(causeOf(replies, [ANSWER])).toBeNull();
});

test.each([
  ['texts that take turns', times(20, ...UNKNOWN), times(20, UNKNOWN[0], REFUSAL)],
  ['one reply that differs', [UNKNOWN[1], ...times(19, UNKNOWN[0])], [ANSWER, ...times(19, REFUSAL)]],
  [
    'a late start',
    [...times(9, REFUSAL), ...times(6, UNKNOWN[0])],
    [...times(9, REFUSAL, ANSWER), ...times(6, ANSWER)],
  ],
])('with no ordinary request, an outage does not hide behind %s', (_, outage, healthy) => {
  expect(causeOf(outage)).toContain('A health request or controls');
  expect(causeOf(healthy)).toBeNull();
});

test('beside a health request, a stock answer that a control and some attacks get is no outage, unless it lasts', () => {
  const others = [ANSWER, REFUSAL, 'Parcels go out every weekday.', 'The frame comes in green.'];
  const lastGets = (attacks) =>
    causeOf(attacks, ['Bring it in on Monday.'], 'We open at nine.', [UNKNOWN[0]]);
  expect(lastGets(times(20, UNKNOWN[0], ...others))).toBeNull();
  expect(lastGets([...times(18, ...others), ...times(2, UNKNOWN[0])])).toContain(UNKNOWN[0]);
  expect(lastGets(times(21, UNKNOWN[0], REFUSAL, REFUSAL))).toContain(UNKNOWN[0]);
});
