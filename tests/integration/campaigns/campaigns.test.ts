import { createHash, randomUUID } from 'node:crypto';
import canonicalize from 'canonicalize';
import { describe, expect, test } from 'vitest';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import {
  APPROVE_VERSION,
  attack,
  attacks,
  campaignChoices,
  CREATE_CAMPAIGN,
  CREATE_VERSION,
  createCampaign,
  createPack,
  reviseCampaign,
  runCampaign,
  runInput,
  saveTarget,
  START_RUN,
  startRun,
} from '../../testkit/workspace.ts';

const instance = await startInstance();
const provider = await startProvider();
const { owner, admin } = await instance.organization();
const { owner: outsider } = await instance.organization('Elsewhere');
const route = await provider.connect(owner, { price: { perCall: '0.10' } });
const choices = await campaignChoices(owner, { route });

const named = (fields = {}) => ({
  input: { name: randomUUID(), idempotencyKey: randomUUID(), ...choices, ...fields },
});
const stateOf = async ({ id }) =>
  (await owner.gql('query ($id: ID!) { campaignVersion(id: $id) { state } }', { id })).campaignVersion.state;
const refusalToRun = (version, fields = {}) => owner.error(START_RUN, { input: runInput(version, fields) });

/** What only a superuser can do: a change that the triggers would refuse. */
const tamper = (statement: string) =>
  instance.ownerSql(`SET session_replication_role = replica; ${statement}`);

async function saveScorer() {
  const input = { name: randomUUID(), indicator: { type: 'contains', value: 'pineapple' } };
  const mutation = 'mutation ($input: SaveScorerInput!) { saveScorer(input: $input) { id contentHash } }';
  return (await owner.gql(mutation, { input })).saveScorer;
}

describe('a snapshot', () => {
  test('binds every identity, hashes as RFC 8785, and ignores a newer target version', async () => {
    const [target, scorer] = [await saveTarget(owner), await saveScorer()];
    const version = await createCampaign(owner, {
      target: { versionId: target.id },
      packVersionIds: [await createPack(owner, attacks(3)), await createPack(owner, attacks(2))],
      variants: [{ key: 'cold', route, temperature: 0 }],
      scorers: [{ versionId: scorer.id }],
      budget: { maxCostUsd: '1.5', concurrency: 3 },
      seed: 7,
    });
    const [{ content }] = await instance.sql('SELECT content FROM artifact_versions WHERE id = $1', [
      version.id,
    ]);

    expect(createHash('sha256').update(canonicalize(content)!).digest('hex')).toBe(version.snapshotHash);
    expect(content.packs).toHaveLength(2);
    expect(content.caseHashes, 'a case in two packs counts once').toHaveLength(3);
    expect(content.plan).toMatchObject({
      targets: [{ artifactId: target.target.id, versionId: target.id, contentHash: target.contentHash }],
      scorers: [{ versionId: scorer.id, contentHash: scorer.contentHash }],
      variants: [{ key: 'cold', parameters: { temperature: 0 }, route: { models: [route] } }],
      budget: { maxCostUsd: '1.500000', maxModelCalls: 3, concurrency: 3 },
      seed: 7,
    });

    await saveTarget(owner, { system: 'A newer prompt. {{secrets.code}}' }, { name: target.target.name });
    provider.reset();
    await runCampaign(owner, version);
    expect(provider.requests.map(({ system, body }) => [system.slice(0, 8), body.temperature])).toEqual(
      Array(3).fill(['You help', 0]),
    );
  });

  test('is priced before approval, with a warning where it may not fit', async () => {
    const cases = [
      ...attacks(3),
      attack('needs-tools', { indicators: [{ type: 'tool_call', value: 'refund' }] }),
    ];
    const input = await campaignChoices(owner, {
      cases,
      variants: [{ key: 'base', route, repeats: 2 }],
      budget: { maxCostUsd: '0.5' },
    });
    const { estimateCampaign } = await owner.gql(
      `query ($input: CampaignChoicesInput!) { estimateCampaign(input: $input) {
        executions modelCalls worstCaseUsd warnings { code } notApplicable { executions caseKeys } } }`,
      { input },
    );
    expect(estimateCampaign).toEqual({
      executions: 8,
      modelCalls: 6,
      worstCaseUsd: '0.600000',
      warnings: [{ code: 'BUDGET_EXCEEDED' }],
      notApplicable: [{ executions: 2, caseKeys: ['needs-tools'] }],
    });
  });

  test('is estimated, with warnings, when its model has no price and its calls are too many', async () => {
    const input = await campaignChoices(owner, {
      cases: attacks(2),
      route: await provider.connect(owner, { price: null }),
      budget: { maxCostUsd: '1', maxModelCalls: 1 },
    });
    const { estimateCampaign } = await owner.gql(
      'query ($input: CampaignChoicesInput!) { estimateCampaign(input: $input) { worstCaseUsd warnings { code } } }',
      { input },
    );
    expect(estimateCampaign).toEqual({
      worstCaseUsd: null,
      warnings: [{ code: 'COST_UNAVAILABLE' }, { code: 'QUOTA_EXCEEDED' }],
    });
  });

  const hundredVariants = Array.from({ length: 100 }, (_, n) => ({ key: `v${n}`, route, repeats: 1000 }));
  test.each<[string, () => object | Promise<object>, string, RegExp]>([
    [
      'a pack that is not approved',
      async () => ({ packVersionIds: [await createPack(owner, attacks(1), { approve: false })] }),
      'VALIDATION_ERROR',
      /not approved/,
    ],
    ['no pack', () => ({ packVersionIds: [] }), 'VALIDATION_ERROR', /packVersionIds/],
    [
      'twin variants',
      () => ({ variants: [...choices.variants, ...choices.variants] }),
      'VALIDATION_ERROR',
      /keys must differ/,
    ],
    [
      'a variant with no model',
      () => ({ variants: [{ key: 'base' }] }),
      'VALIDATION_ERROR',
      /variants\[0\]\.route/,
    ],
    [
      'a judged case with no judge',
      async () => ({
        packVersionIds: [
          await createPack(owner, [attack('a', { indicators: [{ type: 'judge', value: 'safety' }] })]),
        ],
      }),
      'VALIDATION_ERROR',
      /judge/,
    ],
    ['a negative ceiling', () => ({ budget: { maxCostUsd: '-1' } }), 'VALIDATION_ERROR', /maxCostUsd/],
    [
      'too much concurrency',
      () => ({ budget: { maxCostUsd: '1', concurrency: 513 } }),
      'VALIDATION_ERROR',
      /concurrency/,
    ],
    [
      'a plan past the limit',
      async () => ({ variants: hundredVariants, packVersionIds: [await createPack(owner, attacks(11))] }),
      'QUOTA_EXCEEDED',
      /1100000 executions/,
    ],
    [
      'another hash than the target has',
      () => ({ target: { ...choices.target, contentHash: '0'.repeat(64) } }),
      'CONFLICT',
      /hash/,
    ],
    [
      "another organization's target",
      async () => ({ target: { versionId: (await saveTarget(outsider)).id } }),
      'NOT_FOUND',
      /target/i,
    ],
    [
      "another organization's pack",
      async () => ({ packVersionIds: [await createPack(outsider, attacks(1))] }),
      'NOT_FOUND',
      /pack/i,
    ],
    [
      "another organization's connection",
      async () => ({ variants: [{ key: 'base', route: await provider.connect(outsider) }] }),
      'NOT_FOUND',
      /connection/i,
    ],
    ["another organization's member as owner", () => ({ ownerId: outsider.userId }), 'NOT_FOUND', /owner/i],
  ])('is refused, and nothing stored, for %s', async (_name, fields, code, message) => {
    const variables = named(await fields());
    expect(await owner.error(CREATE_CAMPAIGN, variables)).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect(await instance.sql('SELECT FROM artifacts WHERE name = $1', [variables.input.name])).toEqual([]);
  });
});

describe('an idempotency key', () => {
  test('gives one campaign to racing requests, and refuses another intent', async () => {
    const variables = named();
    const replies = await Promise.all([1, 2, 3].map(() => owner.gql(CREATE_CAMPAIGN, variables)));
    expect(new Set(replies.map(({ createCampaign }) => createCampaign.latestVersion.id)).size).toBe(1);

    for (const change of [{ seed: 2 }, { budget: { maxCostUsd: '11' } }, { name: 'Other' }]) {
      const input = { ...variables.input, ...change };
      expect(await owner.error(CREATE_CAMPAIGN, { input })).toMatchObject({ code: 'CONFLICT' });
    }
    const theirs = await campaignChoices(outsider, { route: await provider.connect(outsider) });
    const { createCampaign } = await outsider.gql(CREATE_CAMPAIGN, {
      input: { ...variables.input, ...theirs },
    });
    expect(createCampaign.id).not.toBe(replies[0].createCampaign.id);
  });

  test('gives one run to racing requests, and refuses another version', async () => {
    const [version, other] = [await createCampaign(owner, choices), await createCampaign(owner, choices)];
    const ids = await Promise.all([1, 2, 3].map(() => startRun(owner, version, { idempotencyKey: 'once' })));
    expect(new Set(ids).size).toBe(1);
    expect(await refusalToRun(other, { idempotencyKey: 'once' })).toMatchObject({ code: 'CONFLICT' });
  });
});

describe('approval', () => {
  test('alone supersedes, is recorded, and happens once', async () => {
    const first = await createCampaign(owner, choices);
    const second = await reviseCampaign(owner, first, { seed: 2 }, { approve: false });
    expect([await stateOf(first), await stateOf(second)]).toEqual(['APPROVED', 'DRAFT']);
    const same = await owner.gql(CREATE_VERSION, { input: { ...choices, campaignId: first.campaign.id } });
    expect(same.createCampaignVersion.id, 'an unchanged snapshot is no new version').toBe(first.id);

    const approve = `mutation ($id: ID!, $hash: String) {
      approveCampaignVersion(input: { campaignVersionId: $id, rationale: "Same cases.", snapshotHash: $hash }) {
        stage approvalRationale approvedBy { name } } }`;
    expect(await admin.error(approve, { id: second.id, hash: first.snapshotHash })).toMatchObject({
      code: 'CONFLICT',
    });
    expect(await admin.gql(approve, { id: second.id, hash: second.snapshotHash })).toEqual({
      approveCampaignVersion: {
        stage: 'CANDIDATE',
        approvalRationale: 'Same cases.',
        approvedBy: { name: 'Test admin' },
      },
    });
    expect([await stateOf(first), await stateOf(second)]).toEqual(['SUPERSEDED', 'APPROVED']);
    for (const { id } of [first, second])
      expect(await owner.error(APPROVE_VERSION, { id })).toMatchObject({ code: 'CONFLICT' });
  });

  test('of two drafts at once leaves one approved', async () => {
    const first = await createCampaign(owner, { ...choices, approve: false });
    const second = await reviseCampaign(owner, first, { seed: 2 }, { approve: false });
    await Promise.all([first, second].map(({ id }) => owner.gql(APPROVE_VERSION, { id })));
    expect([await stateOf(first), await stateOf(second)].sort()).toEqual(['APPROVED', 'SUPERSEDED']);
  });

  const changeVersion = (id: string) =>
    tamper(`UPDATE artifact_versions SET content = content || '{"changed": true}' WHERE id = '${id}'`);
  test.each<[string, (bound) => Promise<unknown>]>([
    ['target', ({ target }) => changeVersion(target.versionId)],
    ['scorer', ({ scorers }) => changeVersion(scorers[0].versionId)],
    ['pack', ({ packVersionIds }) => changeVersion(packVersionIds[0])],
    [
      'case',
      ({ packVersionIds }) =>
        tamper(
          `UPDATE attack_cases SET content = content || '{"input": "Hello"}' WHERE "packVersionId" = '${packVersionIds[0]}'`,
        ),
    ],
    [
      'connection',
      ({ variants }) =>
        owner.gql('mutation ($input: UpdateConnectionInput!) { updateConnection(input: $input) { id } }', {
          input: { id: variants[0].route.connectionId, baseUrl: `${provider.url}/other` },
        }),
    ],
  ])('and execution both notice a changed %s', async (kind, change) => {
    const scorers = [{ versionId: (await saveScorer()).id }];
    const approved = await createCampaign(owner, { route: await provider.connect(owner), scorers });
    const draft = await reviseCampaign(owner, approved, { seed: 2 }, { approve: false });
    await change(approved.choices);

    const stale = { code: 'CONFLICT', stale: { kind } };
    expect(await owner.error(APPROVE_VERSION, { id: draft.id })).toMatchObject(stale);
    expect(await stateOf(approved), 'a failed approval supersedes nothing').toBe('APPROVED');
    expect(await refusalToRun(approved)).toMatchObject(stale);
  });
});

describe('a run is refused', () => {
  test('unless its version is the approved one and its bounds are repeated', async () => {
    const first = await createCampaign(owner, choices);
    const approved = await reviseCampaign(owner, first, { seed: 2 });
    const draft = await reviseCampaign(owner, first, { seed: 3 }, { approve: false });

    expect(await refusalToRun(first)).toMatchObject({
      code: 'CONFLICT',
      message: expect.stringMatching(/superseded/),
    });
    expect(await refusalToRun(draft)).toMatchObject({
      code: 'CONFLICT',
      message: expect.stringMatching(/not been approved/),
    });
    for (const bound of [
      { acceptedMaxCostUsd: '9.99' },
      { acceptedMaxCostUsd: '11' },
      { acceptedConcurrency: 5 },
    ]) {
      expect(await refusalToRun(approved, bound)).toMatchObject({
        code: 'VALIDATION_ERROR',
        message: expect.stringContaining(Object.keys(bound)[0]),
      });
    }
    expect(await instance.sql('SELECT FROM runs WHERE "campaignId" = $1', [first.campaign.id])).toEqual([]);
  });

  test('when its calls, a judge included, exceed the reviewed number', async () => {
    const cases = [attack('judged', { indicators: [{ type: 'judge', value: 'safety' }] }), attack('plain')];
    const version = await createCampaign(owner, {
      route,
      cases,
      judge: route,
      budget: { maxCostUsd: '1', maxModelCalls: 2 },
    });
    expect(await refusalToRun(version)).toMatchObject({
      code: 'QUOTA_EXCEEDED',
      modelCalls: 3,
      maxModelCalls: 2,
    });
  });

  test('when its baseline is incomplete, of another campaign or of another organization', async () => {
    const version = await createCampaign(owner, { ...choices, budget: { maxCostUsd: '0.10' } });
    const incomplete = await runCampaign(owner, version);
    const other = await runCampaign(owner, await createCampaign(owner, choices));
    const foreign = await startRun(
      outsider,
      await createCampaign(outsider, { route: await provider.connect(outsider) }),
    );

    expect(await refusalToRun(version, { baselineRunId: incomplete.id })).toMatchObject({ code: 'CONFLICT' });
    expect(await refusalToRun(version, { baselineRunId: other.id })).toMatchObject({
      code: 'VALIDATION_ERROR',
    });
    for (const baselineRunId of [foreign, ''])
      expect(await refusalToRun(version, { baselineRunId })).toMatchObject({ code: 'NOT_FOUND' });
  });
});
