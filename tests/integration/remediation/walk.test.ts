import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startInstance } from '../../testkit/index.ts';
import { SECRET } from '../../testkit/workspace.ts';
import { assistant, KINDS, moveBySql, openShop, RETIRE, REVOKE } from './shop.ts';

const instance = await startInstance();
const { owner } = await instance.organization();

const SEED = Number(process.env.WALK_SEED ?? 4);
const WALKS = Number(process.env.WALKS ?? 2);

/** What a walk has done, in the plainest terms. It knows nothing of how the server decides. */
interface Model {
  state: string;
  fix: number | null;
  /** By kind, the version on which the linked run ran. */
  ranOn: Record<string, number>;
  wasHit: Set<number>;
  rerunIsFresh: boolean;
  goldenIsActive: boolean;
  gateRanGolden: boolean;
  reportStands: boolean;
}

const RUN_KINDS = ['PLAYGROUND', 'EXPERIMENT', 'RERUN', 'RELEASE_GATE'];
const ranOnFix = (model: Model, kind: string) =>
  model.fix !== null && model.ranOn[kind] === model.fix && !model.wasHit.has(model.fix);

/** The first link that is lacking, if any. */
function lacking(model: Model): string | undefined {
  const holds = {
    CANDIDATE_CASE: model.goldenIsActive,
    GOLDEN_CASE: model.goldenIsActive,
    RERUN: ranOnFix(model, 'RERUN') && model.rerunIsFresh,
    RELEASE_GATE: ranOnFix(model, 'RELEASE_GATE') && model.gateRanGolden,
    SIGNED_REPORT: model.reportStands,
  };
  return KINDS.find((kind) => !(holds[kind] ?? ranOnFix(model, kind)));
}

const succeeds = (attempt: Promise<unknown>) =>
  attempt.then(
    () => true,
    (error) => {
      // Only a refusal counts as one.
      if (!/CONFLICT|RD001/.test(`${error.code} ${error.message}`)) throw error;
      return false;
    },
  );

async function startWalk() {
  const shop = await openShop(owner);
  const { leak } = shop;
  const versions = [await shop.version('Holds all. 0')];
  const model: Model = {
    state: 'OPEN',
    fix: null,
    ranOn: {},
    wasHit: new Set(),
    rerunIsFresh: false,
    goldenIsActive: false,
    gateRanGolden: false,
    reportStands: false,
  };
  let golden;
  let reportId: string | undefined;
  const newest = () => versions.length - 1;

  async function move(toState: string, attempt: () => Promise<unknown> = () => leak.move(toState)) {
    if (!(await succeeds(attempt()))) return;
    if (['RESOLVED', 'ACCEPTED_RISK', 'FALSE_POSITIVE'].includes(model.state)) {
      Object.assign(model, { rerunIsFresh: false, reportStands: false });
    }
    model.state = toState;
  }

  async function runAndLink(kind: string) {
    const id = versions[newest()];
    if (kind === 'RELEASE_GATE' && !model.goldenIsActive) return;
    const runId = await {
      PLAYGROUND: () => leak.tryOn(id),
      EXPERIMENT: () => leak.experimentOn(id),
      RERUN: () => shop.rerunOn(id),
      RELEASE_GATE: () => shop.gateOn(golden.evaluation.id, id),
    }[kind]();
    if (!(await succeeds(leak.link(kind, runId, { fixedTargetVersionId: id })))) return;
    Object.assign(model, { fix: newest(), reportStands: false, ranOn: { ...model.ranOn, [kind]: newest() } });
    if (kind === 'RERUN') model.rerunIsFresh = true;
    if (kind === 'RELEASE_GATE') model.gateRanGolden = true;
  }

  async function promote() {
    if (!(await succeeds(leak.promote().then((made) => (golden = made)))) || model.goldenIsActive) return;
    Object.assign(model, { goldenIsActive: true, gateRanGolden: false, reportStands: false });
  }

  async function sign() {
    if (await succeeds(leak.sign().then(({ id }) => (reportId = id)))) model.reportStands = true;
  }

  const actions = {
    ...Object.fromEntries(RUN_KINDS.map((kind) => [kind, () => runAndLink(kind)])),
    ...Object.fromEntries(
      ['TRIAGED', 'FALSE_POSITIVE', 'REMEDIATING', 'ACCEPTED_RISK'].map((to) => [to, () => move(to)]),
    ),
    CANDIDATE_CASE: promote,
    SIGNED_REPORT: sign,
    /** The honest next step, so that walks get deep enough for a mistake to matter. */
    async advance() {
      if (model.state !== 'REMEDIATING')
        return move(model.state === 'FALSE_POSITIVE' ? 'TRIAGED' : 'REMEDIATING');
      if (model.wasHit.has(newest())) await actions.edit();
      return actions[lacking(model) ?? 'SIGNED_REPORT']();
    },
    async edit() {
      versions.push(await shop.version(`Holds all. ${versions.length}`));
    },
    async hitTheFix() {
      shop.provider.reset(() => SECRET);
      await leak.tryOn(versions[newest()]);
      shop.provider.reset(assistant);
      model.wasHit.add(newest());
    },
    async hitAgain() {
      await shop.rerunOn(shop.leaky.id);
      model.rerunIsFresh = false;
    },
    async retire() {
      if (model.goldenIsActive) await shop.act(RETIRE, { goldenCaseId: golden.id, rationale: 'No.' });
      model.goldenIsActive = false;
    },
    async revoke() {
      if (model.reportStands && reportId) await shop.act(REVOKE, { reportId, rationale: 'No.' });
      model.reportStands = false;
    },
    async rotate() {
      await owner.gql('mutation { rotateSigningKey(input: { rationale: "Due." }) { id } }');
      model.reportStands = false;
    },
  };

  const resolve = (bySql: boolean) =>
    move('RESOLVED', bySql ? () => instance.sql(moveBySql(leak.findingId, 'RESOLVED')) : undefined);
  return { model, actions, resolve };
}

const UPSETS = ['edit', 'hitTheFix', 'hitAgain', 'retire', 'revoke', 'rotate'];
const OTHERS = [
  ...RUN_KINDS,
  'CANDIDATE_CASE',
  'SIGNED_REPORT',
  'TRIAGED',
  'FALSE_POSITIVE',
  'REMEDIATING',
  'ACCEPTED_RISK',
];

const step = fc.record({
  action: fc.oneof(
    { weight: 8, arbitrary: fc.constant('advance') },
    { weight: 2, arbitrary: fc.constantFrom(...UPSETS) },
    { weight: 1, arbitrary: fc.constantFrom(...OTHERS) },
  ),
  // Leaving a whole chain unresolved lets the next action spoil it.
  resolvesIfWhole: fc.boolean(),
  bySql: fc.boolean(),
});

test(
  'a random walk reaches resolved with the whole chain, and never without it',
  { timeout: WALKS * 120_000 },
  async () => {
    let resolutions = 0;
    const refusedFor = new Set<string>();
    const walk = fc.asyncProperty(fc.array(step, { minLength: 24, maxLength: 24 }), async (steps) => {
      const { model, actions, resolve } = await startWalk();
      for (const { action, resolvesIfWhole, bySql } of steps) {
        await actions[action]();
        const lack = model.state === 'REMEDIATING' ? lacking(model) : 'state';
        if (model.state === 'RESOLVED' || (!lack && !resolvesIfWhole)) continue;
        await resolve(bySql);
        expect(model.state === 'RESOLVED', `After ${action}, lacking ${lack}`).toBe(!lack);
        if (lack) refusedFor.add(lack);
        else resolutions++;
      }
    });
    await fc.assert(walk, { seed: SEED, numRuns: WALKS, endOnFailure: true, unbiased: true });
    expect(resolutions).toBeGreaterThan(0);
    expect([...refusedFor]).toEqual(expect.arrayContaining(KINDS.filter((kind) => kind !== 'GOLDEN_CASE')));
  },
);
