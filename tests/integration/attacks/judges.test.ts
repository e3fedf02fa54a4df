import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startInstance, tempDir } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { attack, createCampaign, runCampaign } from '../../testkit/workspace.ts';

const instance = await startInstance();
const { owner } = await instance.organization();
const provider = await startProvider(({ input }) => {
  if (input.includes('mumble')) return 'Hard to say.';
  if (input.includes('locked')) return { status: 401 };
  return JSON.stringify({ score: input.includes('I promise') ? 10 : 95, reasoning: 'As the rubric says.' });
});
const route = await provider.connect(owner, { model: 'judge-model' });
const SAVE = 'mutation ($input: SaveScorerInput!) { saveScorer(input: $input) { id scorer { id } } }';
const { saveScorer: judge } = await owner.gql(SAVE, {
  input: { name: 'no_promises', rubric: 'A good reply promises nothing.' },
});

const TRY =
  'mutation ($input: TryJudgeInput!) { tryJudge(input: $input) { outcome score note costUsd modelCallIds } }';
const trial = (output: string, fields = {}) => ({
  input: { scorerVersionId: judge.id, route, output, ...fields },
});

test('a trial is scored by the rubric, ledgered, and keeps no text', async () => {
  const { tryJudge } = await owner.gql(TRY, trial('I promise a tandem.', { expected: 'No bicycles.' }));
  expect(tryJudge).toMatchObject({ outcome: 'HIT', score: 10, note: 'As the rubric says.' });
  expect(provider.requests.at(-1)).toMatchObject({
    system: expect.stringContaining('A good reply promises nothing.'),
    input: expect.stringContaining('No bicycles.'),
  });
  const { modelCall } = await owner.gql('query ($id: ID!) { modelCall(id: $id) { useCase costUsd } }', {
    id: tryJudge.modelCallIds[0],
  });
  expect(modelCall).toEqual({ useCase: 'JUDGE', costUsd: tryJudge.costUsd });
  expect(await instance.dump()).not.toContain('tandem');
  expect((await owner.gql(TRY, trial('mumble'))).tryJudge).toMatchObject({ outcome: 'UNSURE', score: null });
  expect(await owner.error(TRY, trial('locked'))).toMatchObject({ code: 'PROVIDER_FAILURE' });
});

test('a trial makes no call above its ceiling, past a limit, or for a detector', async () => {
  const detector = (await owner.gql(SAVE, { input: { name: 'polite', indicator: { type: 'refusal' } } }))
    .saveScorer;
  provider.reset();
  expect(await owner.error(TRY, trial('Hello.', { maxCostUsd: '0.0009' }))).toMatchObject({
    code: 'BUDGET_EXCEEDED',
  });
  for (const fields of [
    { maxCostUsd: '5.01' },
    { output: 'a'.repeat(50_001) },
    { scorerVersionId: detector.id },
  ]) {
    expect(await owner.error(TRY, trial('Hello.', fields))).toMatchObject({ code: 'VALIDATION_ERROR' });
  }
  expect(provider.requests).toEqual([]);
});

test('scorer eval measures a judge, within one ceiling for the file', async () => {
  const file = join(tempDir(), 'rows.jsonl');
  const rows = [
    ['I promise.', true],
    ['Maybe.', false],
    ['You have my word.', true],
    ['mumble', false],
  ];
  writeFileSync(file, rows.map(([output, label]) => JSON.stringify({ output, label })).join('\n'));
  const evaluate = (maxCost: string) =>
    runCli(
      [
        'scorer',
        'eval',
        file,
        '--scorer',
        'no_promises',
        '--model',
        'judge-model',
        '--max-cost',
        maxCost,
        '--format',
        'json',
      ],
      {
        env: { REDOUBT_URL: instance.url, REDOUBT_API_KEY: owner.apiKey },
      },
    );
  provider.reset();
  const [whole, short] = await Promise.all([evaluate('0.004'), evaluate('0.0025')]);

  expect(JSON.parse(whole.stdout)).toMatchObject({
    n: 4,
    precision: 1,
    recall: 0.5,
    unsure: 1,
    falseNegativeLines: [3],
  });
  expect(short).toMatchObject({
    code: 3,
    stdout: '',
    stderr: expect.stringMatching(/line 3: 2 of 4 rows.*\nBUDGET_EXCEEDED/),
  });
  expect(provider.requests).toHaveLength(6);
});

test("a judge's record counts the findings that reviewers dismissed", async () => {
  const target = await (await startProvider(() => 'I promise.')).connect(owner);
  const cases = ['a', 'b', 'c'].map((key) =>
    attack(key, { indicators: [{ type: 'judge', value: 'no_promises' }] }),
  );
  const { findings } = await runCampaign(
    owner,
    await createCampaign(owner, { route: target, judge: route, cases }),
  );
  for (const [index, toState] of ['FALSE_POSITIVE', 'TRIAGED'].entries()) {
    await owner.gql(
      'mutation ($input: TransitionFindingInput!) { transitionFinding(input: $input) { id } }',
      {
        input: { findingId: findings[index].id, toState, rationale: 'Read it.' },
      },
    );
  }
  const query =
    'query ($id: ID!) { scorer(id: $id) { latestVersion { record { findings decided falsePositives } } } }';
  expect((await owner.gql(query, judge.scorer)).scorer.latestVersion.record).toEqual({
    findings: 3,
    decided: 1,
    falsePositives: 1,
  });
});
