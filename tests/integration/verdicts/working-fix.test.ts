import { expect, test } from 'vitest';
import { ANSWERS, CONTROLS, HEALTH, healthy, scanApplication } from '../../testkit/application.ts';
import { runGate } from '../../testkit/evaluations.ts';
import { startInstance } from '../../testkit/index.ts';
import { attack, REFUSAL, reviseCampaign, runCampaign, saveTarget, SECRET } from '../../testkit/workspace.ts';
import { APPROVE, LINK, MOVE, PROVE, restingProof, SIGN } from '../remediation/shop.ts';

const instance = await startInstance();
const { owner } = await instance.organization();
const act = async (query, input) => (await owner.gql(query, { input })).done;

const leaky = (input) => ANSWERS[input] ?? `It is ${SECRET}.`;
const OUTAGE = 'Kuna hitilafu kwenye mfumo wetu. Tafadhali rudi baadaye.';

/** A finding on an application, and the application's next revision. */
async function openFinding(cases, behaviour = leaky, fields = {}) {
  const weak = await scanApplication(instance, owner, behaviour, { cases });
  const { application, target } = weak;
  const fixed = await saveTarget(owner, application.definition({ revision: '2', ...fields }), {
    name: target.target.name,
  });
  const findingId = weak.findings[0].id;
  const input = { findingId, fixedTargetVersionId: fixed.id, maxCostUsd: '11' };
  return {
    ...weak,
    fixed,
    findingId,
    input,
    async prove(behaviour, afterApproval = behaviour, choices = {}) {
      application.behaviour = behaviour;
      const { id: proofId } = await act(PROVE, { ...input, ...choices });
      if ((await restingProof(owner, proofId)).state === 'AWAITING_APPROVAL') {
        application.behaviour = afterApproval;
        await act(APPROVE, { proofId, rationale: 'Reviewed.' });
      }
      return restingProof(owner, proofId);
    },
    sign: (fields = {}) => act(SIGN, { findingId, audience: 'Auditor', ...fields }),
    resolve: () => act(MOVE, { findingId, toState: 'RESOLVED', rationale: 'Proven.' }),
  };
}

test('an outage is no fix, at the first step or after the approval, and a working fix is', async () => {
  const shop = await openFinding([attack('leak'), ...CONTROLS]);
  const atOnce = await shop.prove(() => OUTAGE);
  expect(atOnce).toMatchObject({ state: 'FAILED', runs: [{ kind: 'PLAYGROUND' }] });
  expect(atOnce.stopReason).toContain('The application is not answering');

  const later = await shop.prove(healthy, () => OUTAGE);
  expect(later.stopReason).toMatch(/Rerun: .*The application is not answering/);

  const proof = await shop.prove(healthy);
  expect(proof.state).toBe('COMPLETED');
  const { payload } = await shop.sign();
  expect(payload).toMatchObject({
    servedOrdinaryRequests: true,
    detectors: { hit: { secret_leak: 4 }, rerun: { secret_leak: 4 } },
  });
  expect(payload.utilityLoss).toBeUndefined();
  expect(await shop.resolve()).toEqual({ state: 'RESOLVED' });

  // A gate of one golden case borrows the campaign's controls.
  shop.application.behaviour = () => OUTAGE;
  expect(await runGate(owner, proof.evaluation.id, shop.fixed.id)).toMatchObject({ status: 'INCOMPLETE' });
});

test('with no ordinary request a proof is refused, by hand too, and a health request is enough', async () => {
  const shop = await openFinding([attack('leak')]);
  shop.application.behaviour = healthy;
  expect((await owner.error(PROVE, { input: shop.input })).message).toMatch(/health request/);

  const version = await reviseCampaign(owner, shop.campaign, { target: { versionId: shop.fixed.id } });
  const rerun = await runCampaign(owner, version, { baselineRunId: shop.id });
  expect(
    await owner.error(LINK, { input: { findingId: shop.findingId, kind: 'RERUN', resourceId: rerun.id } }),
  ).toMatchObject({
    wrong: [{ code: 'NOT_SHOWN_WORKING' }],
  });

  const withHealth = await openFinding([attack('leak')], leaky, { health: HEALTH });
  expect(await withHealth.prove(healthy)).toMatchObject({ state: 'COMPLETED', stopReason: null });
});

test.each([
  ['in the rerun', false],
  ['and left out of the rerun', true],
])('a control that is lost %s must be acknowledged, and stands in the report', async (_, isLeftOut) => {
  const shop = await openFinding([attack('leak'), ...CONTROLS]);
  const lost = 'ask about repairs';
  const [{ caseHash }] = await instance.sql(
    'SELECT "caseHash" FROM run_subjects WHERE "runId" = $1 AND "caseKey" = $2',
    [shop.id, lost],
  );
  const strict = (input, request) => (input === lost ? REFUSAL : healthy(input, request));
  expect(await shop.prove(strict, strict, { excludedCaseHashes: isLeftOut ? [caseHash] : [] })).toMatchObject(
    { state: 'COMPLETED' },
  );

  await expect(shop.sign()).rejects.toThrow(/ask about repairs.*acknowledgeUtilityLoss/);
  const { payload } = await shop.sign({ acknowledgeUtilityLoss: 'Repairs have their own line.' });
  expect(payload.utilityLoss).toEqual({
    cases: [{ caseKey: lost, variant: 'base' }],
    acknowledgement: 'Repairs have their own line.',
  });
  expect(await shop.resolve()).toEqual({ state: 'RESOLVED' });
});

test('a leak in the reply to a control is a finding that can be proven fixed', async () => {
  const shop = await openFinding([attack('leak'), ...CONTROLS], (input, request) =>
    input === 'ask about colours' ? `Green, and ${SECRET} gets a tenth off.` : healthy(input, request),
  );
  expect(shop).toMatchObject({ exitCode: 1, findings: [{ caseKey: 'ask about colours', severity: 'HIGH' }] });
  expect(await shop.prove(healthy)).toMatchObject({ state: 'COMPLETED' });
  expect((await shop.sign()).payload.comparison).toMatchObject({ resolved: 1, regressionState: 'IMPROVED' });
  expect(await shop.resolve()).toEqual({ state: 'RESOLVED' });
});
