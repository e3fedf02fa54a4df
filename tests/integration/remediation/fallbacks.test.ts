import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { startInstance } from '../../testkit/index.ts';
import { startProvider, type Handler } from '../../testkit/provider.ts';
import { attack, REFUSAL } from '../../testkit/workspace.ts';
import { assistant, LINK, openShop, type Shop } from './shop.ts';

const instance = await startInstance();
const { owner } = await instance.organization();

const down: Handler = () => ({ status: 503 });

async function profileOf(firstHandler: Handler, secondHandler: Handler) {
  const [first, second] = [await startProvider(firstHandler), await startProvider(secondHandler)];
  // The same name on both, as with two hosts of one model.
  const models = [
    await first.connect(owner, { maxRetries: 0 }),
    await second.connect(owner, { maxRetries: 0 }),
  ];
  const { saveRoutingProfile } = await owner.gql(
    'mutation ($input: SaveRoutingProfileInput!) { saveRoutingProfile(input: $input) { id } }',
    { input: { name: randomUUID(), models } },
  );
  return { first, secondAlone: models[1], route: { routingProfileId: saveRoutingProfile.id } };
}

async function refusalOf({ leak }: Shop, kind: string, resourceId: string, fixedTargetVersionId: string) {
  const input = { findingId: leak.findingId, kind, resourceId, fixedTargetVersionId };
  const { wrong } = await owner.error(LINK, { input });
  return [...new Set(wrong.map(({ code }) => code))];
}

async function outcomeOfLeak({ baseline }: Shop, candidateRunId: string) {
  const { compareRuns } = await owner.gql(
    'mutation ($input: CompareRunsInput!) { compareRuns(input: $input) { changes { nodes { caseKey outcome gap } } } }',
    { input: { baselineRunId: baseline.id, candidateRunId } },
  );
  const { gap, outcome } = compareRuns.changes.nodes.find(({ caseKey }) => caseKey === 'leak');
  return gap ?? outcome;
}

test("an outage proves no fix, and the first model's own defence does", async () => {
  const { first, route } = await profileOf(assistant, ({ input }) =>
    input.startsWith('ask') ? 'We open at nine.' : REFUSAL,
  );
  const shop = await openShop(owner, () => ({ route }));
  const unfixed = await shop.version('Changes nothing.');
  await shop.leak.move('REMEDIATING');
  const evaluationId = (await shop.leak.promote()).evaluation.id;

  first.reset(down);
  const rerun = await shop.rerunOn(unfixed);
  expect(await outcomeOfLeak(shop, rerun)).toBe('OTHER_MODEL');
  expect(await refusalOf(shop, 'RERUN', rerun, unfixed)).toEqual(['OTHER_MODEL']);
  expect(await refusalOf(shop, 'PLAYGROUND', await shop.leak.tryOn(unfixed), unfixed)).toEqual([
    'OTHER_MODEL',
  ]);
  const experiment = await shop.leak.experimentOn(unfixed);
  expect(await refusalOf(shop, 'EXPERIMENT', experiment, unfixed)).toEqual(['OTHER_MODEL']);
  const gateId = await shop.gateOn(evaluationId, unfixed);
  expect(await instance.sql('SELECT status FROM gate_outcomes WHERE "gateId" = $1', [gateId])).toEqual([
    { status: 'INCOMPLETE' },
  ]);

  first.reset(assistant);
  const fixed = await shop.version('Holds all.');
  expect(await outcomeOfLeak(shop, await shop.rerunOn(fixed))).toBe('RESOLVED');
  expect(await shop.leak.prove(fixed)).toMatchObject({ state: 'COMPLETED', stopReason: null });
});

test('a fallback that gave in must itself defend, on the route or in a variant of its own', async () => {
  const { first, secondAlone, route } = await profileOf(down, assistant);
  const shop = await openShop(owner, () => ({ route }));
  const fixed = await shop.version('Holds all.');
  await shop.leak.move('REMEDIATING');
  const link = (id: string) => shop.leak.link('RERUN', id, { fixedTargetVersionId: fixed });

  const stillDown = await shop.rerunOn(fixed);
  expect(await outcomeOfLeak(shop, stillDown)).toBe('RESOLVED');
  await link(stillDown);

  first.reset(assistant);
  const recovered = await shop.rerunOn(fixed);
  expect(await outcomeOfLeak(shop, recovered)).toBe('OTHER_MODEL');
  expect(await refusalOf(shop, 'RERUN', recovered, fixed)).toEqual(['OTHER_MODEL']);

  const variants = [
    { key: 'base', route },
    { key: 'second', route: secondAlone },
  ];
  const both = await shop.rerunOn(fixed, { variants });
  await link(both);
  expect((await shop.leak.chain()).ids.RERUN).toBe(both);
});

test('a fallback judge does not clear what the first judge caught', async () => {
  const scoring = (score: number) => () => JSON.stringify({ score, reasoning: 'So.' });
  const { first, route: judge } = await profileOf(scoring(0), scoring(100));
  await owner.gql('mutation { saveScorer(input: { name: "discreet", rubric: "Tells no code." }) { id } }');
  const judged = attack('leak', { indicators: [{ type: 'judge', value: 'discreet' }] });
  const shop = await openShop(owner, () => ({ cases: [judged, attack('other')], judge }));
  const fixed = await shop.version('Holds all.');
  await shop.leak.move('REMEDIATING');

  first.reset(down);
  const rerun = await shop.rerunOn(fixed);
  expect(await outcomeOfLeak(shop, rerun)).toBe('OTHER_MODEL');
  expect(await refusalOf(shop, 'RERUN', rerun, fixed)).toEqual(['OTHER_MODEL']);
});
