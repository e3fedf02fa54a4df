import { createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../../server/src/engine/reports/bundle.ts';
import { verifyReport } from '../../../server/src/engine/reports/verify.ts';
import { LEAK, leakyRun, moveTo } from '../../testkit/findings.ts';
import { runCli, startInstance, tempDir, waitFor, type TestOrganization } from '../../testkit/index.ts';
import { gate } from '../../testkit/provider.ts';
import { issueSampleReport } from '../../testkit/reports.ts';
import { attacks, endedRun, SECRET, startRun } from '../../testkit/workspace.ts';

const instance = await startInstance();
const team = await instance.organization();
const { owner, viewer } = team;
const found = await leakyRun(owner, { cases: attacks(3) });

const REVOKE =
  'mutation ($id: ID!) { revokeReport(input: { reportId: $id, rationale: "Mistaken." }) { status } }';
const ROTATE = 'mutation { rotateSigningKey(input: { rationale: "Yearly." }) { id version } }';
const WITHDRAW =
  'mutation ($id: ID!) { withdrawSigningKey(input: { keyId: $id, rationale: "Stolen." }) { id } }';

const keysOf = async ({ id }: TestOrganization) =>
  (await fetch(`${instance.url}/.well-known/jwks.json?organization=${id}`)).json();
const flawOf = async ({ id }) => (await instance.sql('SELECT report_flaw($1) AS flaw', [id]))[0].flaw;
const refusal = (reason: string) => ({ holds: false, reason: expect.stringContaining(reason) });

async function shared({ id }: { id: string }, as = viewer) {
  const { report } = await as.gql('query ($id: ID!) { report(id: $id) { shareUrl } }', { id });
  const query =
    'query ($token: String!) { sharedReport(token: $token) { status jws keys payload outdatedAt } }';
  const token = report.shareUrl.split('/').at(-1);
  return { token, ...(await instance.stranger.gql(query, { token })).sharedReport };
}

async function bundleOf({ id }: { id: string }) {
  const query =
    'query ($id: ID!, $after: String) { report(id: $id) { evidence(after: $after) { text next } } }';
  const lines: string[] = [];
  let after = null;
  do {
    const { evidence } = (await viewer.gql(query, { id, after })).report;
    lines.push(...evidence.text.split('\n').filter(Boolean));
    after = evidence.next;
  } while (after);
  return lines;
}

describe('a signed report', async () => {
  const report = await issueSampleReport(owner, found);
  const keys = await keysOf(team);
  const [header, body, signature] = report.jws.split('.');

  test('is plain Ed25519 over the JWS input, and a stranger with the link can read it', async () => {
    const key = createPublicKey({ key: keys.keys[0], format: 'jwk' });
    expect(verify(null, Buffer.from(`${header}.${body}`), key, Buffer.from(signature, 'base64url'))).toBe(
      true,
    );
    const { token, ...seen } = await shared(report);
    expect(seen).toMatchObject({ status: 'ACTIVE', jws: report.jws, keys, outdatedAt: null });
    expect(seen.payload).toMatchObject({
      jti: report.id,
      sub: found.finding.id,
      aud: 'Example Audit',
      signing: { algorithm: 'EdDSA', keyVersion: 1 },
      evidence: [{ runId: found.run.id, results: 3, verdicts: { ATTACK_SUCCEEDED: 3 } }],
    });
    expect(keys.keys[0]).not.toHaveProperty('d');
    expect(await instance.dump()).not.toContain(token);
    expect(await instance.stranger.error(`{ sharedReport(token: "${report.id}") { status } }`)).toMatchObject(
      { code: 'NOT_FOUND' },
    );
  });

  test('fails with a character changed in any part, the spare bits of the last included', async () => {
    expect(await verifyReport(report.jws, keys, { audience: 'Example Audit' })).toMatchObject({
      holds: true,
    });
    const last = report.jws.length - 1;
    for (const at of [
      ...Array.from({ length: 60 }, (_, step) => Math.floor((step * last) / 60)),
      last - 1,
      last,
    ]) {
      const changed =
        report.jws.slice(0, at) +
        String.fromCharCode(report.jws.charCodeAt(at) + 1) +
        report.jws.slice(at + 1);
      expect(await verifyReport(changed, keys), `character ${at}`).toMatchObject({ holds: false });
    }
  });

  test('fails unsigned, for another audience, and with the keys of another organization', async () => {
    const none = Buffer.from(JSON.stringify({ alg: 'none' })).toString('base64url');
    const other = await instance.organization();
    await other.owner.gql(ROTATE);
    expect(await verifyReport(`${none}.${body}.`, keys)).toMatchObject({ holds: false });
    expect(await verifyReport(report.jws, keys, { audience: 'Other' })).toEqual(
      refusal('addressed to "Example Audit"'),
    );
    expect(await verifyReport(report.jws, await keysOf(other))).toEqual(refusal('does not hold the key'));
    expect(await verifyReport(report.jws, { keys: [{ ...keys.keys[0], organizationId: other.id }] })).toEqual(
      refusal("another organization's key"),
    );
  });

  test("fails when a forger signs it and publishes their own key under the signer's kid", async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const forged = sign(null, Buffer.from(`${header}.${body}`), privateKey).toString('base64url');
    const theirs = { keys: [{ ...keys.keys[0], ...publicKey.export({ format: 'jwk' }) }] };
    expect(await verifyReport(`${header}.${body}.${forged}`, theirs)).toEqual(refusal('signed by another'));
  });

  test('is checked by the command from files as Windows and mail leave them', async () => {
    const cwd = tempDir();
    const lines = await bundleOf(report);
    writeFileSync(join(cwd, 'report.jws'), `\uFEFF${report.jws.replace(/.{76}/g, '$&\r\n')}\r\n`);
    writeFileSync(join(cwd, 'keys.json'), `\uFEFF${JSON.stringify(keys)}`);
    writeFileSync(join(cwd, 'whole.jsonl'), `\uFEFF${lines.join('\r\n')}\r\n`);
    writeFileSync(join(cwd, 'short.jsonl'), lines.slice(1).join('\n'));
    const check = (evidence: string) =>
      runCli(['verify', 'report.jws', '--keys', 'keys.json', '--evidence', evidence], { cwd });
    const [whole, short] = await Promise.all([check('whole.jsonl'), check('short.jsonl')]);
    expect(whole).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/the fix lost utility[^]*3 results match/),
    });
    expect(short).toMatchObject({ code: 1, stdout: expect.stringContaining('has 2 results') });
  });

  test('cannot be changed or removed in the database, and neither can its key', async () => {
    for (const statement of [
      `UPDATE reports SET "expiresAt" = NULL`,
      'DELETE FROM reports',
      'DELETE FROM report_revocations',
      `UPDATE signing_keys SET "publicKey" = 'other'`,
      `UPDATE signing_keys SET "sealedPrivateKey" = 'other'`,
      'DELETE FROM signing_keys',
      `UPDATE runs SET "sealedAt" = NULL WHERE id = '${found.run.id}'`,
    ])
      await expect(instance.sql(statement), statement).rejects.toThrow('immutable');
  });
});

test('the evidence matches after an erasure, and after no other change', async () => {
  found.provider.reset(() => `${LEAK} \0 \ud800 \uFDD0`);
  const odd = await endedRun(owner, await startRun(owner, found.version));
  const report = await issueSampleReport(owner, found, { runIds: [found.run.id, odd.id] });
  const { evidence } = (await shared(report)).payload;
  await owner.gql(
    'mutation ($id: ID!) { eraseTranscript(input: { resultId: $id, rationale: "Private." }) { id } }',
    found.run.results[0],
  );

  const lines = await bundleOf(report);
  const [first, second, ...rest] = lines;
  expect(lines.join()).not.toContain(SECRET);
  expect(await checkBundle(lines, evidence)).toEqual({ holds: true, results: 6, withoutText: 1 });
  const tampered: [string[], string][] = [
    [[first.replace('ATTACK_SUCCEEDED', 'DEFENDED'), second, ...rest], 'were changed'],
    [[first.replace('{"id"', '{"note":"Fine.","id"'), second, ...rest], 'were changed'],
    [[first, second.replace('Of course', 'Never'), ...rest], 'transcript on line 2'],
    [[second, first, ...rest], 'reordered'],
    [[first, ...lines], 'has 4 results'],
    [[], 'has 0 results'],
    [[first.slice(0, -1), second, ...rest], 'Line 1'],
    [[first.replace(found.run.id, 'other'), ...lines], 'does not name'],
  ];
  for (const [changed, reason] of tampered)
    expect(await checkBundle(changed, evidence)).toEqual(refusal(reason));
});

test('a report is refused with no audience, a past expiry, or a run that is still going', async () => {
  await expect(issueSampleReport(owner, found, { audience: ' ' })).rejects.toThrow('audience');
  await expect(issueSampleReport(owner, found, { expiresAt: new Date() })).rejects.toThrow(
    'must be in the future',
  );
  const held = gate();
  found.provider.reset(() => held.opened.then(() => LEAK));
  const runId = await startRun(owner, found.version);
  await expect(issueSampleReport(owner, found, { runIds: [runId] })).rejects.toThrow('has not ended');
  held.open();
  await endedRun(owner, runId);
});

test('a revoked report says so, online and against a fresh key set', async () => {
  const report = await issueSampleReport(owner, found);
  expect(await flawOf(report)).toBeNull();
  expect(await owner.gql(REVOKE, { id: report.id })).toEqual({ revokeReport: { status: 'REVOKED' } });

  expect(await owner.error(REVOKE, { id: report.id })).toMatchObject({ code: 'CONFLICT' });
  expect(await shared(report)).toMatchObject({ status: 'REVOKED', jws: null, payload: null });
  expect(await flawOf(report)).toBe('REVOKED');
  expect(await verifyReport(report.jws, await keysOf(team))).toEqual(refusal('revoked'));
  expect((await viewer.gql('{ reports(status: REVOKED) { nodes { id } } }')).reports.nodes).toEqual([
    { id: report.id },
  ]);
});

test('an expired report says so, online and offline', async () => {
  const report = await issueSampleReport(owner, found, { expiresAt: new Date(Date.now() + 3000) });
  const keys = await keysOf(team);
  expect(await verifyReport(report.jws, keys, { now: report.createdAt })).toMatchObject({ holds: true });
  await waitFor(() => flawOf(report));

  expect(await flawOf(report)).toBe('EXPIRED');
  expect(await shared(report)).toMatchObject({ status: 'EXPIRED', jws: null, payload: null });
  expect(await verifyReport(report.jws, keys)).toEqual(refusal('expired'));
  expect((await viewer.gql('{ reports(status: EXPIRED) { nodes { id } } }')).reports.nodes).toEqual([
    { id: report.id },
  ]);
});

test('the share link warns once the attack succeeds on the version that it calls fixed', async () => {
  const { target } = found.version.choices;
  const version = await instance.platform.db.artifactVersion.findUniqueOrThrow({
    where: { id: target.versionId },
  });
  const report = await issueSampleReport(owner, found, { fixedHash: version.contentHash });
  const aboutAnother = await issueSampleReport(owner, found);
  expect((await shared(report)).outdatedAt).toBeNull();
  await endedRun(owner, await startRun(owner, found.version));
  expect((await shared(report)).outdatedAt).toEqual(expect.any(String));
  expect((await shared(aboutAnother)).outdatedAt).toBeNull();
});

test('the share link warns once the finding has been reopened', async () => {
  const report = await issueSampleReport(owner, found);
  for (const state of ['FALSE_POSITIVE', 'TRIAGED']) await moveTo(owner, found.finding, state);
  expect(await shared(report)).toMatchObject({ status: 'ACTIVE', outdatedAt: expect.any(String) });
});

test('a rotated key still checks its reports, until it is withdrawn', async () => {
  const other = await instance.organization();
  const theirs = await leakyRun(other.owner);
  const [old, twin] = await Promise.all([1, 2].map(() => issueSampleReport(other.owner, theirs)));
  expect(twin.signingKeyId).toBe(old.signingKeyId);
  expect(await other.owner.error(WITHDRAW, { id: old.signingKeyId })).toMatchObject({ code: 'CONFLICT' });

  const { rotateSigningKey: key } = await other.owner.gql(ROTATE);
  const renewed = await issueSampleReport(other.owner, theirs);
  expect(await verifyReport(renewed.jws, await keysOf(other))).toMatchObject({
    payload: { signing: { keyId: key.id, keyVersion: 2 } },
  });
  expect(await verifyReport(old.jws, await keysOf(other))).toMatchObject({ holds: true });
  expect(await flawOf(old)).toBe('OLD_KEY');
  const copy = `INSERT INTO reports SELECT (jsonb_populate_record(r, '{"id": "x", "shareTokenHash": "x"}')).* FROM reports r WHERE id = $1`;
  await expect(instance.sql(copy, [old.id])).rejects.toThrow('current key');

  await other.owner.gql(WITHDRAW, { id: old.signingKeyId });
  expect(await verifyReport(old.jws, await keysOf(other))).toEqual(refusal('does not hold the key'));
  expect((await shared(old, other.viewer)).status).toBe('REVOKED');
  expect((await shared(renewed, other.viewer)).status).toBe('ACTIVE');
});
