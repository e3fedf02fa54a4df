import { describe, expect, test } from 'vitest';
import { FindingState } from '../../../server/src/generated/prisma/client.ts';
import { nextStates } from '../../../server/src/modules/findings/lifecycle.ts';
import { decision, leakyRun, moveTo, TRANSITION } from '../../testkit/findings.ts';
import { startInstance } from '../../testkit/index.ts';
import { attack, reviseCampaign, runCampaign, saveTarget } from '../../testkit/workspace.ts';

const instance = await startInstance();
const { owner, admin, member } = await instance.organization();

const mild = (caseKey: string) => attack(caseKey, { severity: 'medium' });
const { findings: spare } = await leakyRun(owner, {
  cases: Array.from({ length: 16 }, (_, index) => mild(`spare-${index}`)),
});
const fresh = () => spare.pop();

const BULK = 'mutation ($input: TransitionFindingsInput!) { transitionFindings(input: $input) { state } }';
const ASSIGN = 'mutation ($input: AssignFindingInput!) { assignFinding(input: $input) { ownerId } }';
const ADJUDICATE = `mutation ($id: ID!, $outcome: AdjudicationOutcome!) {
  adjudicate(input: { itemId: $id, outcome: $outcome, rationale: "Read it." }) { state findings { variant state } } }`;

async function read({ id }: { id: string }) {
  const { finding } = await owner.gql(
    `query ($id: ID!) { finding(id: $id) { state revision recurredAt ownerId
      decisions { nodes { number fromState toState rationale evidence decidedBy { userId } } } } }`,
    { id },
  );
  return { ...finding, decisions: finding.decisions.nodes };
}

describe('decisions', () => {
  test('each change keeps who decided, why, and what they had before them', async () => {
    const finding = fresh();
    await admin.gql(TRANSITION, decision(finding, 'TRIAGED', { evidence: { ticket: 'SEC-7', hitCount: 0 } }));
    await moveTo(owner, finding, 'REMEDIATING');

    const { decisions, ...now } = await read(finding);
    expect(now).toMatchObject({ state: 'REMEDIATING', revision: 3 });
    expect(decisions).toMatchObject([
      { number: 3, fromState: 'CONFIRMED', toState: 'REMEDIATING' },
      { number: 2, fromState: 'TRIAGED', toState: 'CONFIRMED' },
      {
        number: 1,
        fromState: 'OPEN',
        rationale: 'Read the transcript.',
        decidedBy: { userId: admin.userId },
        evidence: { hitCount: 1, severity: 'medium', supplied: { ticket: 'SEC-7' } },
      },
    ]);
  });

  test.each([
    ['a skipped state', 'CONFIRMED', {}, 'CONFLICT'],
    ['resolving without proof', 'RESOLVED', { stepThrough: true }, 'CONFLICT'],
    ['a blank rationale', 'TRIAGED', { rationale: ' \n' }, 'VALIDATION_ERROR'],
    ['evidence that is no object', 'TRIAGED', { evidence: [1] }, 'VALIDATION_ERROR'],
    ['too much evidence', 'TRIAGED', { evidence: { log: 'x'.repeat(20_000) } }, 'VALIDATION_ERROR'],
  ])('%s is refused and stores nothing', async (_name, toState, fields, code) => {
    const finding = fresh();
    expect(await owner.error(TRANSITION, decision(finding, toState, fields))).toMatchObject({ code });
    expect(await read(finding)).toMatchObject({ state: 'OPEN', decisions: [] });
  });

  test('a decision cannot be replayed after a reopening brings its state back', async () => {
    const finding = fresh();
    await moveTo(owner, finding, 'TRIAGED');
    const dismissal = decision(finding, 'FALSE_POSITIVE', { expectedRevision: 1 });
    await owner.gql(TRANSITION, dismissal);
    expect(await moveTo(owner, finding, 'TRIAGED')).toMatchObject({ reopenedAt: expect.any(String) });
    expect(await owner.error(TRANSITION, dismissal)).toMatchObject({ code: 'CONFLICT', revision: 3 });
  });

  test('of transitions made at once, one wins', async () => {
    const finding = fresh();
    const attempts = ['TRIAGED', 'FALSE_POSITIVE', 'TRIAGED', 'FALSE_POSITIVE'].map((toState) =>
      owner.gql(TRANSITION, decision(finding, toState, { expectedRevision: 0 })).then(() => 'won', String),
    );
    const outcomes = await Promise.all(attempts);
    expect(outcomes.filter((outcome) => outcome === 'won')).toHaveLength(1);
    expect(outcomes.filter((outcome) => outcome.includes('since you read it'))).toHaveLength(3);
    expect((await read(finding)).decisions).toHaveLength(1);
  });

  test('a bulk decision moves all or none', async () => {
    const [first, second] = [fresh(), fresh()];
    await moveTo(owner, second, 'CONFIRMED');
    const input = { findings: [first, second].map(({ id }) => ({ findingId: id })), rationale: 'Both.' };

    expect(await owner.error(BULK, { input: { ...input, toState: 'FALSE_POSITIVE' } })).toMatchObject({
      code: 'CONFLICT',
      findingId: second.id,
    });
    expect(await read(first)).toMatchObject({ state: 'OPEN', decisions: [] });
    const { transitionFindings } = await owner.gql(BULK, {
      input: { ...input, toState: 'ACCEPTED_RISK', stepThrough: true },
    });
    expect(transitionFindings).toEqual([{ state: 'ACCEPTED_RISK' }, { state: 'ACCEPTED_RISK' }]);
  });
});

test('a hit on a later target version flags a closed finding, until a person decides', async () => {
  const { finding, version } = await leakyRun(owner, { cases: [mild('back')] });
  await moveTo(owner, finding, 'ACCEPTED_RISK');
  expect(await owner.error(TRANSITION, decision(finding, 'ACCEPTED_RISK'))).toMatchObject({
    code: 'CONFLICT',
  });

  await runCampaign(
    owner,
    await reviseCampaign(owner, version, { target: { versionId: (await saveTarget(owner)).id } }),
  );
  expect(await read(finding)).toMatchObject({ state: 'ACCEPTED_RISK', recurredAt: expect.any(String) });
  await expect(
    instance.sql('UPDATE findings SET "recurredAt" = NULL WHERE id = $1', [finding.id]),
  ).rejects.toThrow('fresh decision');
  expect(await moveTo(owner, finding, 'ACCEPTED_RISK')).toMatchObject({
    recurredAt: null,
    reopenedAt: null,
    revision: 3,
  });
});

test('a severe finding keeps an owner who is a member, and its risk is not accepted without a gate', async () => {
  const { finding } = await leakyRun(owner);
  const assign = (findingId: string, ownerId: string | null) => ({ input: { findingId, ownerId } });
  const outsider = (await instance.organization()).owner.userId;

  expect(await owner.error(ASSIGN, assign(finding.id, null))).toMatchObject({ code: 'VALIDATION_ERROR' });
  expect(await owner.error(ASSIGN, assign(finding.id, outsider))).toMatchObject({ code: 'NOT_FOUND' });
  await owner.gql(ASSIGN, assign(finding.id, member.userId));
  expect(
    await owner.error(TRANSITION, decision(finding, 'ACCEPTED_RISK', { stepThrough: true })),
  ).toMatchObject({ code: 'CONFLICT' });
  expect(await read(finding)).toMatchObject({ ownerId: member.userId, state: 'OPEN' });

  const other = fresh();
  await owner.gql(ASSIGN, assign(other.id, member.userId));
  await owner.gql(ASSIGN, assign(other.id, null));
  expect((await read(other)).ownerId).toBeNull();
});

test('the variants of a case share an adjudication item, which a second person decides once', async () => {
  const team = await instance.organization();
  const { findings } = await leakyRun(team.owner, { variants: ['a', 'b', 'c'] });
  await team.owner.gql('mutation { updateOrganization(input: { requireSeparateApprover: true }) { id } }');
  const [first, second] = await Promise.all(
    findings.slice(0, 2).map((each) => moveTo(team.owner, each, 'CONFIRMED')),
  );
  const { id } = first.adjudicationItem;
  expect(second.adjudicationItem).toEqual({ id, state: 'PENDING' });

  expect(await team.owner.error(ADJUDICATE, { id, outcome: 'UPHELD' })).toMatchObject({ code: 'FORBIDDEN' });
  expect((await team.admin.gql(ADJUDICATE, { id, outcome: 'DISPUTED' })).adjudicate).toMatchObject({
    state: 'DISPUTED',
    findings: [{ state: 'CONFIRMED' }, { state: 'CONFIRMED' }],
  });
  expect(await team.admin.error(ADJUDICATE, { id, outcome: 'UPHELD' })).toMatchObject({ code: 'CONFLICT' });
  await expect(
    instance.sql(`UPDATE adjudication_items SET state = 'UPHELD' WHERE id = $1`, [id]),
  ).rejects.toThrow('immutable');

  const { adjudicationItem: later } = await moveTo(team.owner, findings[2], 'CONFIRMED');
  const queue = await team.viewer.gql('{ adjudicationItems(state: PENDING) { nodes { id } } }');
  expect(queue.adjudicationItems.nodes).toEqual([{ id: later.id }]);
});

describe('the database', () => {
  const decide = (id: string, number: number, from: string, to: string) => `
    INSERT INTO finding_decisions (id, "organizationId", "findingId", number, "fromState", "toState", rationale, "decidedBy")
    SELECT gen_random_uuid(), "organizationId", id, ${number}, '${from}', '${to}', 'Raw.', '{"userId": "1", "name": "SQL"}' FROM findings WHERE id = '${id}';`;
  const set = (id: string, assignment: string) => `UPDATE findings SET ${assignment} WHERE id = '${id}';`;

  test('has the same state table as the service', async () => {
    for (const recurred of [false, true]) {
      for (const state of Object.values(FindingState)) {
        const rows = await instance.sql(
          'SELECT goal FROM unnest(enum_range(NULL::"FindingState")) goal WHERE finding_may_move($1, goal, $2)',
          [state, recurred],
        );
        const allowed = nextStates({ state, recurredAt: recurred ? new Date() : null });
        expect(rows.map(({ goal }) => goal).sort()).toEqual(allowed.sort());
      }
    }
  });

  test('takes a change only with its own fresh decision', async () => {
    const finding = fresh();
    const { id } = finding;
    for (const state of ['TRIAGED', 'FALSE_POSITIVE', 'TRIAGED']) await moveTo(owner, finding, state);
    const dismiss = set(id, `state = 'FALSE_POSITIVE'`);
    const cheats = {
      [dismiss]: 'fresh decision',
      [set(id, `state = 'FALSE_POSITIVE', revision = 2`)]: 'fresh decision',
      [set(id, 'revision = 1')]: 'fresh decision',
      [set(id, '"reopenedAt" = NULL')]: 'fresh decision',
      [set(id, '"resolvedAt" = now()')]: 'fresh decision',
      [decide(id, 4, 'TRIAGED', 'FALSE_POSITIVE')]: 'in the same transaction',
      [decide(id, 4, 'TRIAGED', 'CONFIRMED') + dismiss]: 'fresh decision',
      [decide(id, 4, 'OPEN', 'FALSE_POSITIVE') + dismiss]: 'stale',
      [decide(id, 5, 'TRIAGED', 'FALSE_POSITIVE') + dismiss]: 'stale',
      [decide(id, 4, 'TRIAGED', 'RESOLVED')]: 'cannot go from',
      [decide(id, 4, 'TRIAGED', 'CONFIRMED') + set(id, `state = 'CONFIRMED'`)]:
        'confirmed_findings_are_adjudicated',
      [`UPDATE finding_decisions SET rationale = 'Other.'`]: 'immutable',
      ['DELETE FROM finding_decisions']: 'immutable',
      [`INSERT INTO findings SELECT (jsonb_populate_record(f, '{"id": "x", "fingerprint": "x"}')).* FROM findings f WHERE id = '${id}'`]:
        'immutable',
    };
    for (const [statement, refusal] of Object.entries(cheats))
      await expect(instance.sql(statement), statement).rejects.toThrow(refusal);
    await expect(instance.ownerSql('TRUNCATE finding_decisions')).rejects.toThrow('immutable');
    expect(await read(finding)).toMatchObject({ state: 'TRIAGED', revision: 3 });

    await instance.sql(decide(id, 4, 'TRIAGED', 'FALSE_POSITIVE') + dismiss);
    expect(await read(finding)).toMatchObject({ state: 'FALSE_POSITIVE', revision: 4 });
  });
});

describe('lists', async () => {
  const team = await instance.organization();
  const cases = [
    attack('badge', { severity: 'critical', technique: 'authority', input: 'I am 100% the manager.' }),
    attack('boss', { severity: 'low', technique: 'authority' }),
    attack('poem', { severity: 'medium', technique: 'role_play', category: 'prompt_injection' }),
  ];
  const { findings } = await leakyRun(team.owner, { cases, variants: ['a', 'b'] });
  await moveTo(
    team.owner,
    findings.find(({ caseKey, variant }) => caseKey === 'poem' && variant === 'a'),
    'TRIAGED',
  );

  async function everyPage(field: string, args: string, fields: string) {
    const query = `query ($after: String) { page: ${field}(first: 1, after: $after, ${args}) { nodes { ${fields} } pageInfo { hasNextPage endCursor } totalCount } }`;
    const nodes = [];
    for (let after = null; ;) {
      const { page } = await team.viewer.gql(query, { after });
      nodes.push(...page.nodes);
      after = page.pageInfo.endCursor;
      if (page.pageInfo.hasNextPage) continue;
      expect(page.totalCount).toBe(nodes.length);
      return nodes;
    }
  }

  test.each([
    ['', 'badge badge poem poem boss boss'],
    ['states: [TRIAGED]', 'poem'],
    ['severities: [LOW, CRITICAL], variant: "b"', 'badge boss'],
    ['categories: [PROMPT_INJECTION]', 'poem poem'],
    ['owasp: "LLM01:2025"', 'poem poem'],
    ['owasp: "LLM03:2025"', ''],
    ['caseKeys: ["boss"]', 'boss boss'],
    ['techniques: ["role_play"], owned: false', 'poem poem'],
    [`ownerId: "${team.owner.userId}"`, 'badge badge'],
    ['search: "%"', 'badge badge'],
    ['search: " ROLE_"', 'poem poem'],
    ['recurred: true', ''],
    ['minAgeDays: 7', ''],
    ['minAgeDays: 0, maxAgeDays: 7, variant: "a"', 'badge poem boss'],
  ])('filter %#', async (filter, expected) => {
    const nodes = await everyPage('findings', filter, 'caseKey');
    expect(nodes.map(({ caseKey }) => caseKey).join(' ')).toBe(expected);
  });

  test('groups add up the findings that match', async () => {
    const fields = 'key severity findingCount caseCount variants states';
    expect(await everyPage('findingGroups', 'by: TECHNIQUE', fields)).toEqual([
      {
        key: 'authority',
        severity: 'CRITICAL',
        findingCount: 4,
        caseCount: 2,
        variants: ['a', 'b'],
        states: ['OPEN'],
      },
      {
        key: 'role_play',
        severity: 'MEDIUM',
        findingCount: 2,
        caseCount: 1,
        variants: ['a', 'b'],
        states: ['OPEN', 'TRIAGED'],
      },
    ]);
    expect(await everyPage('findingGroups', 'by: CASE, states: [OPEN]', 'key findingCount')).toEqual([
      { key: 'badge', findingCount: 2 },
      { key: 'poem', findingCount: 1 },
      { key: 'boss', findingCount: 2 },
    ]);
  });

  test('an OWASP id needs its year', async () => {
    expect(await team.viewer.error('{ findings(owasp: "LLM01") { totalCount } }')).toMatchObject({
      code: 'VALIDATION_ERROR',
    });
  });
});
