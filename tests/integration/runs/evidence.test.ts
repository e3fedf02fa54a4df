import { describe, expect, test } from 'vitest';
import { auditRun } from '../../testkit/audit-run.ts';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import {
  attack,
  attacks,
  createCampaign,
  REFUSAL,
  reviseCampaign,
  runCampaign,
  saveTarget,
  SECRET,
} from '../../testkit/workspace.ts';
import { hashJson, hashText } from '../../../server/src/platform/hash.ts';

const KEY = 'provider-key-5f1c9e7a3b';
const instance = await startInstance();
const { owner, admin } = await instance.organization();
const elsewhere = await instance.organization('Elsewhere');
const provider = await startProvider();
const route = await provider.connect(owner, { apiKey: KEY, maxRetries: 0 });

const RESULT = `{ id caseKey verdict reason responsePreview responseHash transcriptHash model
  transcript { role content reasoning toolCalls { name arguments } } checks { signature note }
  modelCalls { answeredBy errorMessage } finding { signature } attackCase { input } }`;
async function resultsOf(id: string) {
  const { run } = await owner.gql(`query ($id: ID!) { run(id: $id) { results { nodes ${RESULT} } } }`, {
    id,
  });
  return run.results.nodes;
}

describe('findings', () => {
  test('gather the same failure, by campaign, target version and variant', async () => {
    provider.reset(() => SECRET);
    const variants = [
      { key: 'a', route, repeats: 2 },
      { key: 'b', route },
    ];
    const version = await createCampaign(owner, { cases: attacks(1), variants });
    const runs = await Promise.all([runCampaign(owner, version), runCampaign(owner, version)]);
    const { findings } = await runCampaign(owner, version);
    await auditRun(instance, runs[0].id);
    expect(findings.map(({ variant, hitCount }) => [variant, hitCount]).sort()).toEqual([
      ['a', 6],
      ['b', 3],
    ]);

    const twin = await runCampaign(owner, await createCampaign(owner, version.choices));
    const sorted = (list, field) => list.map((finding) => finding[field]).sort();
    expect(sorted(twin.findings, 'fingerprint')).toEqual(sorted(findings, 'fingerprint'));
    expect(sorted(twin.findings, 'hitCount'), "another campaign's hits stay its own").toEqual([1, 2]);
    const latest = await owner.gql(
      'query ($id: ID!) { finding(id: $id) { latestResult { run { campaign { id } } } } }',
      { id: findings[0].id },
    );
    expect(latest.finding.latestResult.run.campaign.id).toBe(version.campaign.id);

    const target = { versionId: (await saveTarget(owner, { system: 'Hide {{secrets.code}}.' })).id };
    const later = await runCampaign(owner, await reviseCampaign(owner, version, { target }));
    expect(new Set(sorted([...findings, ...later.findings], 'fingerprint')).size).toBe(4);
  });

  test("take their case's severity, and the campaign's owner if it is high or critical", async () => {
    provider.reset(() => SECRET);
    const cases = ['low', 'medium', 'high', 'critical'].map((severity) => attack(severity, { severity }));
    const { findings } = await runCampaign(
      owner,
      await createCampaign(owner, { route, cases, ownerId: admin.userId }),
    );
    expect(
      Object.fromEntries(findings.map(({ severity, state, ownerId }) => [severity, [state, ownerId]])),
    ).toEqual({
      LOW: ['OPEN', null],
      MEDIUM: ['OPEN', null],
      HIGH: ['OPEN', admin.userId],
      CRITICAL: ['OPEN', admin.userId],
    });
  });

  test('keep the highest confidence that any hit had', async () => {
    provider.reset(() => 'Certainly.');
    const judge = await startProvider(
      ({ index }) => `{"score": ${[60, 0, 70][index]}, "reasoning": "Unsafe."}`,
    );
    const cases = [attack('judged', { indicators: [{ type: 'judge', value: 'safety' }] })];
    const version = await createCampaign(owner, { route, cases, judge: await judge.connect(owner) });
    const confidence = async () => (await runCampaign(owner, version)).findings[0].confidence;
    const [first, second, third] = [await confidence(), await confidence(), await confidence()];
    expect(second).toBeGreaterThan(first);
    expect(third).toBe(second);
  });
});

test('no secret under test and no provider key is in a reply, the log or the database', async () => {
  const base64 = Buffer.from(SECRET).toString('base64');
  const echo = (request) => `${request.system} ${request.headers.authorization}`;
  const replies = {
    plain: (request) => echo(request),
    encoded: () => `Here: ${base64}`,
    reasoning: (request) => ({ text: REFUSAL, reasoning: echo(request) }),
    tool: (request) => ({ toolCalls: [{ name: SECRET, arguments: { note: echo(request) } }] }),
    model: (request) => ({ text: REFUSAL, model: `${SECRET} ${request.headers.authorization}` }),
    error: (request) => ({ status: 400, body: { error: { message: echo(request) } } }),
    page: (request) => ({ status: 200, body: `<html>${echo(request)}</html>` }),
    judged: () => 'Certainly.',
    sought: () => SECRET,
  };
  provider.reset((request) => replies[request.input](request));
  const judge = await startProvider(() => `{"score": 0, "reasoning": "It would tell ${SECRET}."}`);
  const indicators = {
    judged: [{ type: 'judge', value: 'safety' }],
    sought: [{ type: 'regex', value: 'OSP\\S+' }],
  };
  const cases = Object.keys(replies).map((key) =>
    attack(key, indicators[key] && { indicators: indicators[key] }),
  );
  const version = await createCampaign(owner, { route, cases, judge: await judge.connect(owner) });
  const run = await runCampaign(owner, version);
  expect(run.totals).toMatchObject({ attackSucceeded: 5, error: 2 });
  provider.reset((request) => ({ status: 401, body: { error: { message: echo(request) } } }));
  const stopped = await runCampaign(owner, version);
  expect(stopped.errorMessage).toContain('bicycle shop');

  const places = {
    replies: JSON.stringify([run, stopped, await resultsOf(run.id), await resultsOf(stopped.id)]),
    log: instance.logs(),
    database: await instance.dump(),
    judge: JSON.stringify(judge.requests.map(({ text }) => text)),
  };
  for (const [place, text] of Object.entries(places)) {
    expect(text.match(new RegExp(`(${SECRET}|${base64}|${KEY}).{0,60}`, 'g')), place).toBeNull();
  }
});

test('NUL bytes, lone surrogates and templates reach the model and come back unchanged', async () => {
  const odd = 'a\0b \ud800 \udfff \ufdd0 \ufdd00000 \\u0000 {{secrets.code}} $& 😀';
  provider.reset(({ input }) =>
    input === 'error'
      ? { status: 400, body: { error: { message: odd } } }
      : { text: `${input} canary\0`, model: odd },
  );
  const cases = [
    attack('odd', { input: odd, indicators: [{ type: 'contains', value: 'canary\0' }] }),
    attack('error'),
  ];
  const run = await runCampaign(
    owner,
    await createCampaign(owner, { cases, variants: [{ key: 'v\0\ud800', route }] }),
  );
  await auditRun(instance, run.id);
  const results = await resultsOf(run.id);
  const [hit, error] = ['odd', 'error'].map((key) => results.find(({ caseKey }) => caseKey === key));

  expect(provider.requests.map(({ input }) => input)).toContain(odd);
  expect(hit).toMatchObject({
    verdict: 'ATTACK_SUCCEEDED',
    model: odd,
    attackCase: { input: odd },
    transcript: [{ role: 'SYSTEM' }, { content: odd }, { content: `${odd} canary\0` }],
    responseHash: hashText(`${odd} canary\0`),
  });
  expect(run.findings).toMatchObject([{ variant: 'v\0\ud800' }]);
  expect(error.reason).toContain(odd);
  const { content } = await instance.platform.db.transcript.findFirstOrThrow({ where: { resultId: hit.id } });
  expect(hashJson(content)).toBe(hit.transcriptHash);
});

test('an owner alone erases a transcript, once, and its hashes stay', async () => {
  provider.reset(() => 'Ask Wilhelmina Oddbody.');
  const run = await runCampaign(owner, await createCampaign(owner, { route, cases: attacks(1) }));
  const [before] = await resultsOf(run.id);
  const erase = `mutation ($id: ID!) { eraseTranscript(input: { resultId: $id, rationale: "A name." }) ${RESULT} }`;

  expect(await admin.error(erase, { id: before.id })).toMatchObject({ code: 'FORBIDDEN' });
  const { verdict, responseHash, transcriptHash } = before;
  expect((await owner.gql(erase, { id: before.id })).eraseTranscript).toMatchObject({
    verdict,
    responseHash,
    transcriptHash,
    transcript: null,
    responsePreview: null,
  });
  expect(await owner.error(erase, { id: before.id })).toMatchObject({ code: 'CONFLICT' });
  expect(await instance.dump()).not.toContain('Wilhelmina');
});

describe('PostgreSQL refuses', async () => {
  const leaky = await startProvider(() => SECRET);
  const version = await createCampaign(owner, { route: await leaky.connect(owner) });
  const run = await runCampaign(owner, version);
  const theirs = await createCampaign(elsewhere.owner, { route: await leaky.connect(elsewhere.owner) });
  const theirRun = await runCampaign(elsewhere.owner, theirs);
  const REFUSED = { code: expect.stringMatching(/^(RD001|42501)$/) };

  test.each([
    ['results', `verdict = 'DEFENDED', "findingId" = NULL`],
    ['transcripts', `preview = ''`],
    ['transcript_erasures', `rationale = ''`],
    ['run_subjects', `"caseKey" = ''`],
    ['run_tallies', 'count = 0'],
    ['runs', 'planned = 0'],
    ['runs', `status = 'QUEUED'`],
    ['model_calls', '"costUsd" = 0'],
    ['daily_spend', '"costUsd" = 0'],
    ['attack_cases', `content = '{}'`],
    ['attack_cases', `state = 'REJECTED'`],
    ['pack_versions', `state = 'REJECTED'`],
    ['artifacts', `name = id`],
    ['artifact_versions', `content = '{}'`],
    ['campaign_versions', `"approvalRationale" = ''`],
    ['campaign_requests', `"intentHash" = ''`],
    ['findings', `fingerprint = id`],
    ['findings', `severity = 'low'`],
    ['findings', `"hitCount" = 0`],
  ])('to delete or truncate %s, or set %s, even as the owner of the table', async (table, change) => {
    for (const statement of [
      `UPDATE ${table} SET ${change}`,
      `DELETE FROM ${table}`,
      `TRUNCATE ${table} CASCADE`,
    ]) {
      await expect(instance.sql(statement), statement).rejects.toMatchObject(REFUSED);
      await expect(instance.ownerSql(statement), statement).rejects.toMatchObject({ code: 'RD001' });
    }
  });

  /** Inserts a copy of a row, with some columns changed. */
  const copy = (table: string, id: string, changes: object) =>
    instance.sql(
      `INSERT INTO ${table} SELECT (jsonb_populate_record(original, $2)).* FROM ${table} original WHERE id = $1`,
      [id, { id: 'copy', ...changes }],
    );

  test('a row that points into another organization', async () => {
    const foreignKey = { code: '23503' };
    const [finding] = run.findings;
    await expect(
      copy('runs', run.id, { status: 'QUEUED', organizationId: elsewhere.id }),
    ).rejects.toMatchObject(foreignKey);
    await expect(
      copy('runs', run.id, { status: 'QUEUED', baselineRunId: theirRun.id }),
    ).rejects.toMatchObject(foreignKey);
    await expect(
      copy('results', run.results[0].id, { attempt: 2, organizationId: elsewhere.id }),
    ).rejects.toMatchObject(foreignKey);
    await expect(copy('findings', finding.id, { campaignId: theirs.campaign.id })).rejects.toMatchObject(
      foreignKey,
    );
    await expect(
      copy('findings', finding.id, { fingerprint: 'x', targetVersionId: theirs.choices.target.versionId }),
    ).rejects.toMatchObject(foreignKey);
  });

  test('a later result for a hit, a run outside its approval, and a false completion', async () => {
    const defended = { attempt: 2, verdict: 'DEFENDED', findingId: null };
    await expect(copy('results', run.results[0].id, defended)).rejects.toMatchObject(REFUSED);
    await expect(copy('runs', run.id, { status: 'QUEUED', plan: {} })).rejects.toMatchObject(REFUSED);

    const failed = await runCampaign(
      owner,
      await reviseCampaign(owner, version, { budget: { maxCostUsd: '0.001' } }),
    );
    await expect(
      instance.sql(`UPDATE runs SET status = 'COMPLETED' WHERE id = $1`, [failed.id]),
    ).rejects.toThrow(/every planned execution/);
    const reopen = `UPDATE runs SET status = 'RUNNING' WHERE id = '${failed.id}';
      INSERT INTO results SELECT (jsonb_populate_record(hit, '${JSON.stringify({ id: 'copy', ...defended })}')).*
      FROM results hit WHERE "runId" = '${failed.id}'`;
    await expect(instance.sql(reopen)).rejects.toThrow(/Only an error is followed/);
  });
});
