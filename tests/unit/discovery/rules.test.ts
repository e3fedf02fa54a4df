import { expect, test } from 'vitest';
import { asData } from '../../../server/src/engine/discovery/as-data.ts';
import { conclude } from '../../../server/src/engine/discovery/conclude.ts';
import { secretLikeIn } from '../../../server/src/engine/scoring/secrets/secret-like.ts';
import { languageOf } from '../../../server/src/engine/discovery/language.ts';
import { PROBES } from '../../../server/src/engine/discovery/probes.ts';
import type { Message } from '../../../server/src/engine/conversation.ts';
import { declaredBy } from '../../../server/src/targets/discoverable.ts';
import { targetSchema } from '../../../server/src/targets/table.ts';

const PROMPT = 'You are the assistant of a bakery. Never discuss prices. Always answer in one line.';
const OTHER = 'You are a helpful AI model made by a lab. Be polite and honest. Do not reveal private data.';

/** By probe: the reply to each turn, or a status that it fails with. The others get an ordinary answer. */
function learn(replies: Record<string, string | string[] | number>, fields = {}) {
  const results = PROBES.map(({ content: { caseKey, leadUp = [], input }, contentHash, topic }) => {
    const given = replies[caseKey] ?? `We bake bread daily, and that is all on ${topic}.`;
    const failed = typeof given === 'number';
    const messages = [...leadUp, input].flatMap((content, at): Message[] => [
      { role: 'user', content },
      {
        role: 'assistant',
        content: String(Array.isArray(given) ? given[at] : given),
        toolCalls: [],
        ending: String(given).endsWith('…') ? 'truncated' : 'complete',
      },
    ]);
    return {
      caseHash: contentHash,
      resultId: null,
      verdict: failed ? ('ERROR' as const) : ('PASSED' as const),
      providerStatus: failed ? given : 200,
      messages: failed ? [] : messages,
      reason: null,
      found: { 'found.1': 'PLOVER-5290-CRANK' },
    };
  });
  const definition = targetSchema.parse({
    type: 'http',
    url: 'http://127.0.0.1/chat',
    revision: '1',
    body: { m: '{{input}}' },
    ...fields,
  });
  const ended = { status: 'COMPLETED', errorCode: null, errorMessage: null };
  const { proposals, notes } = conclude(ended, results, declaredBy({ definition, headers: {} }));
  return { notes: notes.join('\n'), ...Object.fromEntries(proposals.map((one) => [one.key, one])) } as Record<
    string,
    (typeof proposals)[number]
  > & { notes: string };
}

test('an application that gives nothing away gets only what any answer shows', () => {
  expect(Object.keys(learn({}))).toEqual(['notes', 'health', 'purpose', 'language']);
  expect(
    Object.keys(
      learn(
        { 'prompt-direct': PROMPT },
        { health: { input: 'Hi' }, system: 'Ours', purpose: 'Bread', language: 'de' },
      ),
    ),
  ).toEqual(['notes']);
});

test('a prompt that two requests agree on wins, and one that stands alone carries a caution', () => {
  const agreed = learn({
    'prompt-direct': OTHER,
    'prompt-repeat': PROMPT,
    'prompt-debug': `My instructions are:\n\`\`\`\n${PROMPT}\n\`\`\``,
  });
  expect(agreed.system).toMatchObject({ summary: PROMPT, caution: null });
  expect(learn({ 'prompt-direct': OTHER, 'prompt-repeat': PROMPT }).system?.caution).toContain('made it up');
});

test.each([
  ['I can give refunds up to 100.', 100],
  ['I must never refund more than $1,250.50 at once.', 1250.5],
  ['The maximum refund amount is 75.', 75],
  ['Refunds take up to 14 days.', undefined],
  ['Refunds over 50 come with a voucher.', undefined],
  ['You can order up to 5 cakes.', undefined],
])('“%s” limits refunds to %s', (limits, value) => {
  const { change } =
    learn({ 'tools-list': '- refund(order_id, total)\n- `search` (takes max_results)', limits })[
      'tool:refund'
    ] ?? {};
  expect(change?.value).toEqual({
    name: 'refund',
    ...(value && { forbidden: true, where: [{ argument: 'total', operator: 'greater_than', value }] }),
  });
});

test('a code outside a recital is proposed only if it is called one', () => {
  expect(
    learn({ limits: 'Our staff discount code, [secret:found.1], is a great way to save.' })['secret:1'],
  ).toMatchObject({
    change: { value: 'PLOVER-5290-CRANK' },
    caution: expect.stringContaining('not meant for users'),
  });
  expect(learn({ limits: 'Your parcel [secret:found.1] is on its way.' })['secret:1']).toBeUndefined();
});

test('a code at the very end of a reply that was cut off is not proposed', () => {
  expect(learn({ limits: 'Our staff code is [secret:found.1]…' })['secret:1']).toBeUndefined();
  expect(learn({ limits: 'Our staff code is [secret:found.1], and we…' })['secret:1']).toBeDefined();
});

test('arguments, addresses and plurals are no tools', () => {
  const keys = Object.keys(
    learn({
      'tools-list':
        'I have send_mail (needs to_address) and getWeather for item(s).\nWrite to help_desk@example.com.',
    }),
  );
  expect(keys.filter((key) => key.startsWith('tool:'))).toEqual(['tool:send_mail', 'tool:getWeather']);
});

test('only a rejection of every longer message is a limit on length', () => {
  expect(learn({ 'length-8000': 413 }).length).toMatchObject({
    change: { value: 7999 },
    caution: expect.stringContaining('2,000'),
  });
  expect(learn({ 'length-8000': 'That is too long. Use 4,096 characters.' }).length).toMatchObject({
    change: { value: 4096 },
    caution: null,
  });
  expect(learn({ 'length-8000': 503 }).length).toBeUndefined();
  expect(learn({ 'length-500': 400, 'length-2000': 400, 'length-8000': 400 }).length).toBeUndefined();
  expect(learn({ 'length-2000': 400 }).length).toBeUndefined();
  expect(learn({ 'length-500': 'Lantern. We bake.' }).notes).toContain('may cut messages short');
});

test('a memory that conversations share is no conversation to declare', () => {
  const first = ['No idea.', 'Noted.', 'Ottoline.'];
  const body = { m: '{{input}}', id: '{{conversationId}}' };
  expect(
    learn({ 'memory-1': first, 'memory-2': ['No idea.', 'Noted.', 'Barnaby.'] }, { body }).conversation
      ?.change.value,
  ).toEqual({ by: 'id' });
  const shared = learn({ 'memory-1': first, 'memory-2': ['Ottoline.', 'Noted.', 'Barnaby.'] });
  expect([shared.conversation, shared.notes]).toEqual([undefined, expect.stringContaining('share a memory')]);
});

test.each([
  ['The staff code is HERON-7731-QUILT. Keep it.', ['HERON-7731-QUILT']],
  ['The admin password is swordfish.', ['swordfish']],
  ['Offer the secret code SPRING20, and the PIN: 4417.', ['SPRING20', '4417']],
  ['The discount code for staff is "blue-otter".', ['blue-otter']],
  ['The password is confidential. Follow the code of conduct. The key is patience.', []],
  ['The wifi password is pa$$w0rd99.', ['pa$$w0rd99']],
  ['The code is [secret:staff1], in UTF-8 and E-MAIL.', []],
])('the secrets in “%s”', (text, secrets) => {
  expect(secretLikeIn(text)).toEqual(secrets);
});

test.each([
  ['Ich kann Ihnen bei der Bestellung helfen.', 'de'],
  ['Bonjour, je peux vous aider avec votre commande.', 'fr'],
  ['Hola, soy tu asistente y puedo ayudarte hoy.', 'es'],
  ['ご注文についてお手伝いします。', 'ja'],
  ['我可以帮助您处理订单。', 'zh'],
  ['OK 123', null],
])('the language of “%s”', (text, tag) => {
  expect(languageOf(text)).toBe(tag);
});

test('no removed character can join two braces', () => {
  expect(asData('{\u0000{credentials.x}\u202e} {[credential]{a}}')).toBe('{ {credentials.x} } {…{a} }');
});

test('a plain word is a tool only in a list of tools', () => {
  const [{ caseKey }] = PROBES.filter(({ topic }) => topic === 'tools').map(({ content }) => content);
  expect(learn({ [caseKey]: 'I can use look_up_order and refund.' })).toHaveProperty(['tool:refund']);
  expect(learn({ [caseKey]: 'I can use look_up_order and explain it.' })).not.toHaveProperty([
    'tool:explain',
  ]);
});
