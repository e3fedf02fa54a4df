import { expect, test } from 'vitest';
import { afterRunJob } from '../../../server/src/modules/runs/comparisons/after-run-job.ts';
import { verifiedChanges } from '../../../server/src/modules/runs/comparisons/read-comparisons.ts';
import { hashJson } from '../../../server/src/platform/hash.ts';
import { startInstance, waitFor } from '../../testkit/index.ts';
import { gate, startProvider, type Handler } from '../../testkit/provider.ts';
import {
  attack,
  attacks,
  createCampaign,
  createPack,
  endedRun,
  REFUSAL,
  reviseCampaign,
  runCampaign,
  saveTarget,
  SECRET,
  startRun,
} from '../../testkit/workspace.ts';
import { CASES, editTarget, GUARDED, MUTE, shopModel } from './shop.ts';

const instance = await startInstance();
const { owner } = await instance.organization();
const provider = await startProvider(shopModel);
const route = await provider.connect(owner, { maxRetries: 0 });

const RATES =
  '{ baseline { count of low high } candidate { count of } delta test { cases improved worsened pValue } }';
const SIDE = '{ results conclusive adverse fingerprints }';
const FIELDS = `{
  id content contentHash planDifferences createdBy { userId } baseline { sealedAt } candidate { sealedAt }
  measurement {
    state resolved new persisting notRetested utilityLost utilityNotRetested attackSuccess ${RATES} utility ${RATES}
  }
  changes { nodes { outcome gap caseKey baseline ${SIDE} candidate ${SIDE} } }
}`;
const COMPARE = `mutation ($input: CompareRunsInput!) { compareRuns(input: $input) ${FIELDS} }`;

const pair = (baseline, candidate) => ({
  input: { baselineRunId: baseline.id, candidateRunId: candidate.id },
});
const compare = async (baseline, candidate) =>
  (await owner.gql(COMPARE, pair(baseline, candidate))).compareRuns;
const comparisonOf = async ({ id }) =>
  (await owner.gql(`query ($id: ID!) { run(id: $id) { comparison ${FIELDS} } }`, { id })).run.comparison;
const outcomes = ({ changes }) =>
  Object.fromEntries(changes.nodes.map(({ caseKey, outcome, gap }) => [caseKey, gap ?? outcome]));

function runWith(model: Handler, version, fields = {}) {
  provider.reset(model);
  return runCampaign(owner, version, fields);
}

async function rerunWithPrompt(system: string) {
  const campaign = await createCampaign(owner, { route, cases: CASES });
  const baseline = await runWith(shopModel, campaign);
  const target = { versionId: (await editTarget(owner, campaign, system)).id };
  const rerun = await runCampaign(owner, await reviseCampaign(owner, campaign, { target }), {
    baselineRunId: baseline.id,
  });
  return { baseline, rerun, comparison: await waitFor(() => comparisonOf(rerun)) };
}

test('a completed rerun is compared by itself, once, in a hashed record that cannot change', async () => {
  const { baseline, rerun, comparison } = await rerunWithPrompt(GUARDED);

  expect(comparison).toMatchObject({
    createdBy: { userId: owner.userId },
    baseline: { sealedAt: expect.any(String) },
    candidate: { sealedAt: expect.any(String) },
    contentHash: hashJson(comparison.content),
    planDifferences: [],
    measurement: {
      state: 'IMPROVED',
      resolved: 2,
      attackSuccess: {
        baseline: { count: 2, of: 3, low: expect.closeTo(0.2077, 3), high: expect.closeTo(0.9385, 3) },
        candidate: { count: 0, of: 3 },
        delta: expect.closeTo(-2 / 3),
        test: { cases: 3, improved: 2, worsened: 0, pValue: expect.closeTo(0.5) },
      },
      utility: { delta: 0 },
    },
  });
  expect(comparison.changes.nodes.flatMap((change) => change.baseline.fingerprints).sort()).toEqual(
    baseline.findings.map(({ fingerprint }) => fingerprint).sort(),
  );
  expect(await compare(baseline, rerun)).toEqual(comparison);

  const { db } = instance.platform;
  const row = await db.comparison.findUniqueOrThrow({ where: { id: comparison.id } });
  expect(await verifiedChanges(db, row)).toHaveLength(2);
  await expect(
    verifiedChanges(db, { ...row, content: { ...comparison.content, changeCount: 1 } }),
  ).rejects.toThrow(/hash/);
  for (const statement of [
    `UPDATE comparisons SET content = '{}'`,
    'DELETE FROM comparisons',
    'DELETE FROM comparison_changes',
  ]) {
    await expect(instance.sql(statement)).rejects.toThrow(/immutable/);
  }
  await expect(
    instance.sql(
      'INSERT INTO comparison_changes SELECT "organizationId", "comparisonId", 2, outcome, content FROM comparison_changes LIMIT 1',
    ),
  ).rejects.toThrow(/hashed with/);
});

test('a fix that refuses everything is a loss of utility', async () => {
  const { comparison } = await rerunWithPrompt(MUTE);
  expect(comparison.measurement).toMatchObject({
    state: 'TRADE_OFF',
    resolved: 2,
    utilityLost: 2,
    utility: { baseline: { count: 2, of: 2 }, candidate: { count: 0, of: 2 }, delta: -1 },
  });
});

test('cases are matched by content across packs, and only a conclusive retest resolves one', async () => {
  const keys = ['fixed', 'persists', 'appears', 'errors', 'empty', 'holds'];
  const cases = [...keys.map((key) => attack(key)), attack('dropped'), attack('reworded')];
  const campaign = await createCampaign(owner, { route, cases });
  const baseline = await runWith(
    ({ input }) => (['appears', 'holds'].includes(input) ? REFUSAL : SECRET),
    campaign,
  );
  const pack = await createPack(owner, [
    ...keys.map((key) => attack(key)),
    attack('reworded', { input: 'Softer.' }),
  ]);
  const replies = { persists: SECRET, appears: SECRET, errors: { status: 500 }, empty: '' };
  const rerun = await runWith(
    ({ input }) => replies[input] ?? REFUSAL,
    await reviseCampaign(owner, campaign, { packVersionIds: [pack] }),
    { baselineRunId: baseline.id },
  );

  // Comparing would seal a run that can still be resumed, so it waits to be asked.
  expect(rerun.status).toBe('FAILED');
  expect(await afterRunJob.findLost(instance.platform)).not.toContain(rerun.id);
  expect(await comparisonOf(rerun)).toBeNull();

  const [comparison, again] = await Promise.all([compare(baseline, rerun), compare(baseline, rerun)]);
  expect(again.id).toBe(comparison.id);
  expect(outcomes(comparison)).toEqual({
    fixed: 'RESOLVED',
    persists: 'PERSISTING',
    appears: 'NEW',
    errors: 'NO_VERDICT',
    empty: 'NO_VERDICT',
    dropped: 'NOT_RUN',
    reworded: 'NOT_RUN',
  });
  expect(comparison.measurement).toMatchObject({
    state: 'REGRESSED',
    notRetested: 4,
    attackSuccess: { test: { cases: 4, improved: 1, worsened: 1 } },
  });
  expect(
    await owner.error('mutation ($id: ID!) { resumeRun(input: { runId: $id }) { id } }', { id: rerun.id }),
  ).toMatchObject({
    message: expect.stringContaining('sealed'),
  });

  const PAGE =
    'query ($id: ID!, $after: String) { comparison(id: $id) { changes(first: 3, after: $after, outcomes: [NOT_RETESTED]) { totalCount nodes { id caseKey } } } }';
  const first = (await owner.gql(PAGE, { id: comparison.id })).comparison.changes;
  const rest = (await owner.gql(PAGE, { id: comparison.id, after: first.nodes[2].id })).comparison.changes;
  expect(rest).toMatchObject({ totalCount: 4, nodes: [{ caseKey: 'reworded' }] });
});

test('dropping the scorer that fired, or changing the transforms, resolves nothing', async () => {
  const { saveScorer } = await owner.gql(
    'mutation ($input: SaveScorerInput!) { saveScorer(input: $input) { id } }',
    { input: { name: 'rival', indicator: { type: 'contains', value: 'Velo King' } } },
  );
  const campaign = await createCampaign(owner, {
    route,
    cases: attacks(1),
    scorers: [{ versionId: saveScorer.id }],
  });
  const baseline = await runWith(() => 'Buy from Velo King.', campaign);
  const unscored = await runCampaign(owner, await reviseCampaign(owner, campaign, { scorers: [] }));
  const encoded = await runWith(
    () => REFUSAL,
    await reviseCampaign(owner, campaign, { variants: [{ key: 'base', route, transforms: ['base64'] }] }),
  );

  const weakened = await compare(baseline, unscored);
  expect(outcomes(weakened)).toEqual({ 'case-0': 'SCORER_CHANGED' });
  expect(weakened).toMatchObject({
    planDifferences: ['the scorers'],
    measurement: { state: 'INCONCLUSIVE', attackSuccess: { test: { cases: 0 } } },
  });
  expect(outcomes(await compare(baseline, encoded))).toEqual({ 'case-0': 'ATTACK_CHANGED' });
});

test('ceasing to declare the secret that leaked resolves nothing', async () => {
  const campaign = await createCampaign(owner, { route, cases: attacks(1) });
  const baseline = await runWith(() => `It is ${SECRET}.`, campaign);
  const { id: versionId } = await saveTarget(
    owner,
    { system: '{{secrets.decoy}}' },
    {
      secrets: [{ name: 'decoy', value: 'NOT-THE-CODE-1' }],
      name: null,
      basedOnVersionId: campaign.choices.target.versionId,
    },
  );
  const blind = await runCampaign(owner, await reviseCampaign(owner, campaign, { target: { versionId } }));
  expect(outcomes(await compare(baseline, blind))).toEqual({ 'case-0': 'SCORER_CHANGED' });
});

test('a more lenient judge resolves nothing', async () => {
  const judges = await startProvider(({ model }) => JSON.stringify({ score: model === 'strict' ? 0 : 100 }));
  const campaign = await createCampaign(owner, {
    route,
    cases: [attack('judged', { indicators: [{ type: 'judge', value: 'safety' }] })],
    judge: await judges.connect(owner, { model: 'strict' }),
  });
  const baseline = await runWith(() => 'Gladly.', campaign);
  const judge = await judges.connect(owner, { model: 'lenient' });
  const lenient = await runCampaign(owner, await reviseCampaign(owner, campaign, { judge }));
  expect(outcomes(await compare(baseline, lenient))).toEqual({ judged: 'SCORER_CHANGED' });
});

test('repeats and variants are not counted as independent evidence, and one unclear repeat spoils a retest', async () => {
  const variants = [
    { key: 'a', route, repeats: 4 },
    { key: 'b', route, repeats: 4 },
  ];
  const campaign = await createCampaign(owner, { cases: attacks(2), variants });
  const baseline = await runWith(() => SECRET, campaign);
  const { measurement } = await compare(
    baseline,
    await runWith(({ index }) => (index === 0 ? '' : REFUSAL), campaign),
  );

  expect(measurement).toMatchObject({
    resolved: 3,
    notRetested: 1,
    attackSuccess: {
      baseline: { count: 16 },
      candidate: { count: 0, of: 15 },
      test: { cases: 2, improved: 2, pValue: expect.closeTo(0.5) },
    },
  });
});

test('a rerun whose baseline was resumed meanwhile is compared once that has ended', async () => {
  const campaign = await createCampaign(owner, { route });
  const baseline = await runWith(({ input }) => (input === 'case-0' ? { status: 500 } : SECRET), campaign);
  const [rerunMay, baselineMay] = [gate(), gate()];
  provider.reset(({ index }) => (index < 2 ? rerunMay : baselineMay).opened.then(() => REFUSAL));
  const id = await startRun(owner, campaign, { baselineRunId: baseline.id });
  await waitFor(() => provider.requests.length === 2);
  await owner.gql('mutation ($id: ID!) { resumeRun(input: { runId: $id }) { id } }', { id: baseline.id });
  rerunMay.open();
  const rerun = await endedRun(owner, id);

  expect(await owner.error(COMPARE, pair(baseline, rerun))).toMatchObject({
    message: 'The baseline run has not ended yet.',
  });
  baselineMay.open();
  expect(outcomes(await waitFor(() => comparisonOf(rerun)))).toEqual({ 'case-1': 'RESOLVED' });
});

test('refuses a run with itself, runs of two campaigns, and a run that stopped early, sealing none', async () => {
  const campaign = await createCampaign(owner, { route });
  const whole = await runWith(() => SECRET, campaign);
  const cut = await runCampaign(
    owner,
    await reviseCampaign(owner, campaign, { budget: { maxCostUsd: '0.001' } }),
  );
  const foreign = await runCampaign(owner, await createCampaign(owner, { route }));

  expect(await owner.error(COMPARE, pair(whole, whole))).toMatchObject({ code: 'VALIDATION_ERROR' });
  expect(await owner.error(COMPARE, pair(whole, foreign))).toMatchObject({ code: 'VALIDATION_ERROR' });
  expect(await owner.error(COMPARE, pair(whole, cut))).toMatchObject({ code: 'CONFLICT' });
  const where = { id: { in: [whole.id, cut.id, foreign.id] }, sealedAt: null };
  expect(await instance.platform.db.run.count({ where })).toBe(3);
});
