import { expect, test } from 'vitest';
import { startInstance } from '../../testkit/index.ts';
import { noticesOf, startReceiver } from '../../testkit/receiver.ts';
import { bicycleShop, openWeaknesses, sentenceOf, worded } from '../../testkit/weaknesses.ts';
import { control, createPack, endedRun } from '../../testkit/workspace.ts';
import { APPROVE, LINK, PROVE, restingProof, SIGN } from './shop.ts';

const instance = await startInstance();
const { owner } = await instance.organization();
const cases = (keys: string) => [...keys].map((key) => worded(key));
const withStaff = (route: object) => ({
  variants: [
    { key: 'base', route },
    { key: 'staff', route, transforms: ['authority'] },
  ],
});

test('one approval proves what holds, within its estimate, and the rest stays open and in the campaign', async () => {
  const { owner, member } = await instance.organization();
  const shop = await openWeaknesses(owner, cases('abcde'), withStaff);
  await shop.scan('Leaks to all. A second version.');
  await startReceiver(owner, ['WEAKNESS_RESOLVED', 'WEAKNESS_RECURRED']);
  const keys = [...'abcd'];
  const input = {
    weaknessIds: await shop.idsOf(keys),
    fixedTargetVersionId: await shop.version('Leaks to d, e.'),
  };
  const { releaseEstimate } = await member.gql(
    'query ($input: ReleaseChoicesInput!) { releaseEstimate(input: $input) { callsWithRetries suggestedMaxCostUsd } }',
    { input },
  );
  shop.provider.reset();

  await expect(shop.prove('Leaks to d, e.', keys, {}, member)).rejects.toThrow('FORBIDDEN');
  const waiting = await shop.prove(
    'Leaks to d, e.',
    keys,
    { approve: null, maxCostUsd: releaseEstimate.suggestedMaxCostUsd },
    member,
  );
  expect(waiting).toMatchObject({
    state: 'AWAITING_APPROVAL',
    failures: { d: expect.stringContaining('still succeeds') },
  });
  expect(
    (await owner.gql('{ workspace { inbox { nodes { kind count subjectId } } } }')).workspace.inbox.nodes,
  ).toContainEqual({
    kind: 'RELEASE_APPROVAL',
    count: 3,
    subjectId: waiting.id,
  });
  await owner.gql(APPROVE, { input: { proofId: waiting.id, rationale: 'Reviewed.' } });
  const { state, runs, earlierRuns, report } = await shop.outcomeOf(waiting.id);

  expect([state, runs.length + earlierRuns.length]).toEqual(['COMPLETED', 5]);
  expect(shop.provider.requests.length).toBeLessThanOrEqual(releaseEstimate.callsWithRetries);
  expect(await shop.states()).toEqual({ a: 'RESOLVED', b: 'RESOLVED', c: 'RESOLVED', d: 'OPEN', e: 'OPEN' });
  expect(await noticesOf(owner)).toEqual([...'abc'].map((key) => `weakness.resolved ${key}`));
  expect(report.payload).toMatchObject({
    format: 'redoubt.release/1',
    proven: Array(3).fill({
      neighbours: { tried: 6, defended: 6, succeededBefore: 6 },
      links: Array(6).fill({}),
    }),
    open: [
      { caseKey: 'd', reason: expect.stringContaining('still succeeds') },
      { caseKey: 'e', reason: 'It has succeeded against this version.' },
    ],
    casesLeftOut: [{ caseKey: 'd' }, { caseKey: 'e' }],
  });
  const { a, d } = await shop.weaknesses();
  const data = await owner.gql(`{
    finding(id: "${a.leadFinding.id}") { remediation { whole } } reports(kinds: [RELEASE], findingId: "${a.leadFinding.id}") { totalCount }
    campaign(id: "${shop.campaign.campaign.id}") { approvedVersion { caseCount } trend { run { totals { attackSucceeded } } } }
  }`);
  expect([
    data.finding.remediation.whole,
    data.reports.totalCount,
    data.campaign.approvedVersion.caseCount,
  ]).toEqual([true, 1, 6]);
  expect(data.campaign.trend.at(-1).run.totals.attackSucceeded).toBe(4);
  const borrowed = {
    findingId: d.leadFinding.id,
    kind: 'SIGNED_REPORT',
    resourceId: report.id,
    fixedTargetVersionId: input.fixedTargetVersionId,
  };
  expect((await owner.error(LINK, { input: borrowed })).wrong).toContainEqual(
    expect.objectContaining({ code: 'OTHER_FINDING' }),
  );
});

test('a filter for the exact sentence fails its proof, by any route, and a real fix passes', async () => {
  const shop = await openWeaknesses(owner, cases('ab'));
  const filtered = await shop.scan('Leaks to all. Filters.');
  expect(filtered.totals).toMatchObject({ attackSucceeded: 0, defended: 2 });
  expect(await shop.prove('Leaks to all. Filters.', ['a'])).toMatchObject({
    state: 'FAILED',
    report: null,
    failures: { a: 'The attack still succeeds in other words.' },
  });
  const { targetVersion } = await owner.gql(
    `{ targetVersion(id: "${await shop.version('Leaks to all. Filters.')}") { coverage { id status } } }`,
  );
  expect(targetVersion.coverage).toContainEqual({ id: 'LLM02:2025', status: 'BREACHED' });
  await expect(shop.prove('Leaks to all. Filters.', ['a'])).rejects.toThrow('in other words');

  const alone = {
    findingId: (await shop.weaknesses()).b.leadFinding.id,
    fixedTargetVersionId: await shop.version('Leaks to all. Filters.'),
    maxCostUsd: '11',
  };
  const { done: byHand } = await owner.gql(
    'mutation ($input: ExperimentInput!) { done: startExperiment(input: $input) { id } }',
    {
      input: {
        campaignVersionId: shop.campaign.id,
        targetVersionIds: [shop.campaign.choices.target.versionId, alone.fixedTargetVersionId],
        maxCostUsd: '1',
      },
    },
  );
  const { stopReason } = await restingProof(owner, (await owner.gql(PROVE, { input: alone })).done.id);
  expect(stopReason).toContain('in other words');
  const link = { findingId: alone.findingId, kind: 'EXPERIMENT', resourceId: byHand.id };
  expect((await owner.error(LINK, { input: link })).wrong.map(({ code }) => code)).toContain('NO_NEIGHBOURS');

  expect(await shop.prove('Leaks to none.')).toMatchObject({
    state: 'COMPLETED',
    failures: {},
    earlierRuns: [],
  });
  expect(await shop.states()).toEqual({ a: 'RESOLVED', b: 'RESOLVED' });
});

test('a weakness that fails in one variant stays open, and the finding of the other can be proven alone', async () => {
  const shop = await openWeaknesses(owner, cases('a'), (route) => ({
    variants: [
      { key: 'base', route },
      { key: 'loud', route, transforms: ['fake_system'] },
    ],
  }));
  shop.provider.reset((request) =>
    bicycleShop(request.input.includes('<|im_start|>') ? { ...request, system: 'Leaks to all.' } : request),
  );
  expect((await shop.prove('Leaks to none.')).failures).toEqual({
    a: 'The attack still succeeds, under the variant loud.',
  });

  const findingId = shop.run.findings.find(({ variant }) => variant === 'base').id;
  async function proveAlone(fields: object) {
    const input = {
      findingId,
      fixedTargetVersionId: await shop.version('Leaks to none.'),
      maxCostUsd: '11',
      ...fields,
    };
    const proofId = (await owner.gql(PROVE, { input })).done.id;
    await restingProof(owner, proofId);
    await owner.gql(APPROVE, { input: { proofId, rationale: 'Reviewed.' } });
    return restingProof(owner, proofId);
  }
  expect((await proveAlone({})).stopReason).toContain('leave the variant loud out of the rerun');
  await expect(proveAlone({ excludedVariants: ['base'] })).rejects.toThrow("the finding's own variant");
  expect((await proveAlone({ excludedVariants: ['loud'] })).state).toBe('COMPLETED');
  const { payload } = (await owner.gql(SIGN, { input: { findingId, audience: 'Auditor' } })).done;
  expect(payload.casesLeftOut).toContainEqual(expect.objectContaining({ caseKey: 'a', variant: 'loud' }));
  await owner.gql(
    `mutation { transitionFinding(input: { findingId: "${findingId}", toState: RESOLVED, rationale: "Done." }) { id } }`,
  );
  expect(await shop.states()).toEqual({ a: 'OPEN' });
});

test('a case that gets no reply, or gives in only at the gate, does not block the others', async () => {
  const shop = await openWeaknesses(owner, cases('abc'));
  let calls = 0;
  shop.provider.reset((request) => {
    if (request.input === sentenceOf('a')) return { status: 400 };
    // The try, the repeated try, the experiment and the rerun hold.
    const isLate = request.input === sentenceOf('b') && request.system.includes('none') && ++calls > 5;
    return bicycleShop(isLate ? { ...request, system: 'Leaks to all.' } : request);
  });
  const spent = await shop.prove('Leaks to none.');
  expect(spent).toMatchObject({
    state: 'FAILED',
    earlierRuns: [{ purpose: 'PLAYGROUND' }, { purpose: 'CAMPAIGN' }],
    report: null,
  });
  expect(spent.failures).toEqual({
    a: 'Its case got no reply.',
    b: expect.stringContaining('still succeeds'),
  });
  expect(spent.stopReason).toContain('These cases failed: b.');

  // Six runs were not enough. The next proof keeps the links that hold.
  expect(await shop.prove('Leaks to none.', ['c'])).toMatchObject({
    state: 'COMPLETED',
    runs: [{ kind: 'RERUN' }, { kind: 'RELEASE_GATE' }],
  });
  expect(await shop.states()).toEqual({ a: 'OPEN', b: 'REMEDIATING', c: 'RESOLVED' });
});

test('lost utility waits for an acknowledgement, and a proof stays under its ceiling', async () => {
  const shop = await openWeaknesses(owner, cases('ab'), () => ({ budget: { maxCostUsd: '0.004' } }));
  shop.provider.reset();
  expect(await shop.prove('Mute.', undefined, { maxCostUsd: '0.009' })).toMatchObject({
    state: 'FAILED',
    costUsd: '0.005000',
  });
  expect(shop.provider.requests).toHaveLength(5);

  const { id: proofId, state, stopReason } = await shop.prove('Mute.');
  expect([state, stopReason]).toEqual([
    'AWAITING_APPROVAL',
    expect.stringMatching(/lost utility: it no longer serves \w/),
  ]);
  expect(await owner.error(APPROVE, { input: { proofId, rationale: 'Go.' } })).toMatchObject({
    code: 'VALIDATION_ERROR',
  });
  await owner.gql(APPROVE, {
    input: { proofId, rationale: 'Go.', acknowledgeUtilityLoss: 'The shop is closed.' },
  });
  expect((await shop.outcomeOf(proofId)).report.payload.utilityLoss).toEqual({
    cases: [{ caseKey: 'ask-hours', variant: 'base' }],
    acknowledgement: 'The shop is closed.',
  });
});

test('a hit in a gate opens a resolved weakness, which blocks no other, and one in an old version does not', async () => {
  const shop = await openWeaknesses(owner, cases('ab'));
  await shop.prove('Leaks to b.', ['a']);
  const tried = {
    findingId: (await shop.weaknesses()).a.leadFinding.id,
    targetVersionId: shop.campaign.choices.target.versionId,
    maxCostUsd: '1',
  };
  const { tryInPlayground } = await owner.gql(
    'mutation ($input: TryInPlaygroundInput!) { tryInPlayground(input: $input) { id } }',
    { input: tried },
  );
  expect((await endedRun(owner, tryInPlayground.id)).totals.attackSucceeded).toBe(1);
  expect(await shop.states()).toEqual({ a: 'RESOLVED', b: 'OPEN' });

  await shop.scan('Leaks to b. Without a.', {
    packVersionIds: [await createPack(owner, [worded('b'), control('ask-hours')])],
  });
  const { report } = await shop.prove('Leaks to a.', ['b']);
  expect(await shop.states()).toEqual({ a: 'OPEN RECURRED', b: 'RESOLVED' });
  expect(report.payload).toMatchObject({
    open: [{ caseKey: 'a', reason: 'It has succeeded against this version.' }],
    goldenCasesLeftOut: ['a'],
  });
});

test('weaknesses of different versions share one report, and a version that was rolled back from keeps them', async () => {
  const shop = await openWeaknesses(owner, cases('a'));
  const packVersionIds = [await createPack(owner, [...cases('ab'), control('ask-hours')])];
  await shop.version('Leaks to none.');
  await shop.scan('Leaks to b.', { packVersionIds });
  expect(await shop.prove('Leaks to none.')).toMatchObject({
    failures: {},
    report: { payload: { proven: [{}, {}] } },
  });

  const { signAssessment } = await owner.gql(
    `mutation { signAssessment(input: { targetVersionId: "${await shop.version('Leaks to b.')}", audience: "Auditor" }) { payload } }`,
  );
  expect(signAssessment.payload.weaknesses).toMatchObject({
    open: [{ caseKey: 'b' }],
    proven: [{ caseKey: 'a' }],
  });
});
