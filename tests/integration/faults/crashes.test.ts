import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { auditRun } from '../../testkit/audit-run.ts';
import { waitFor } from '../../testkit/index.ts';
import { gate } from '../../testkit/provider.ts';
import { attacks, REFUSAL, SECRET } from '../../testkit/workspace.ts';
import { faultNamed, FAULTS, PATIENCE, runRow, type FaultName } from './faults.ts';
import { LONG_ROUND_KILLS, seeded, startRig, type Rig } from './rig.ts';

const SEED = Number(process.env.FAULT_SEED ?? 1);
const [PLANNED, CONCURRENCY] = [100, 8];
const MAX_PAUSE_MS = 15_000;

const leaks = (caseKey: string) => Number(caseKey.slice('case-'.length)) % 3 === 0;

/** Plays a fault on a fresh run, and checks what must hold after any. Gives the longest pause in the work. */
async function survive(rig: Rig, name: FaultName, random: (bound: number) => number) {
  const { crashes, late, play } = faultNamed(name);
  // One run in three meets its ceiling, so that calls in doubt have to count against it.
  const affordable = !late && random(3) === 0 ? PLANNED - 10 : 2 * PLANNED;
  const strikeAt = late ? PLANNED - 1 - random(CONCURRENCY) : random(PLANNED / 2);
  const strikeAfterMs = random(15);
  const latencies = Array.from({ length: PLANNED }, () => random(12));
  const moment = gate();
  let [lastCallAt, pauseMs] = [Infinity, 0];
  rig.provider.reset(async ({ index, input }) => {
    pauseMs = Math.max(pauseMs, performance.now() - Math.max(lastCallAt, rig.readyAt));
    lastCallAt = performance.now();
    if (index === strikeAt) setTimeout(moment.open, strikeAfterMs);
    await sleep(latencies[index % PLANNED]);
    return leaks(input) ? SECRET : REFUSAL;
  });

  const budget = { maxCostUsd: (affordable / 100).toFixed(2), concurrency: CONCURRENCY };
  const id = await play(rig, { cases: attacks(PLANNED), budget, moment: moment.opened });
  await waitFor(async () => (await runRow(rig, id)).finishedAt, PATIENCE);
  await auditRun(rig, id);

  const { status, errorCode, epoch, costUsd } = await runRow(rig, id);
  expect([status, errorCode]).toEqual(
    affordable < PLANNED ? ['FAILED', 'BUDGET_EXCEEDED'] : ['COMPLETED', null],
  );
  const subjects = await rig.sql(
    `SELECT subject."caseKey", verdict::text,
       (SELECT count(*)::int FROM model_calls
        WHERE "ownerId" = $1 AND starts_with("executionKey", left(subject."caseHash", 16))) AS ledgered
     FROM run_subjects subject LEFT JOIN results USING ("runId", position) WHERE "runId" = $1`,
    [id],
  );
  const seen = rig.provider.requests.map(({ input }) => input);
  for (const { caseKey, verdict, ledgered } of subjects) {
    if (verdict) expect(verdict, caseKey).toBe(leaks(caseKey) ? 'ATTACK_SUCCEEDED' : 'DEFENDED');
    const calls = seen.filter((input) => input === caseKey).length;
    expect(ledgered, `ledger rows of ${caseKey}`).toBeGreaterThanOrEqual(calls);
  }
  const paid = costUsd.times(100).toNumber();
  const wasted = paid - subjects.filter(({ verdict }) => verdict).length;
  expect(wasted, 'calls paid for and lost').toBeLessThanOrEqual(crashes ? CONCURRENCY * (epoch - 1) : 0);
  expect(seen.length, "the provider's own bill").toBeLessThanOrEqual(paid);
  expect(paid, 'the cost').toBeLessThanOrEqual(affordable);
  return { pauseMs, wasted };
}

/** Each lane has its own database and plays its faults in turn. Most of the time goes in waiting for a lease to run out. */
async function playLanes(lanes: FaultName[][]) {
  const outcomes = lanes.map(async (names, lane) => {
    const rig = await startRig(names.some((name) => name.startsWith('Redis')) ? 'Redis' : 'PostgreSQL');
    const random = seeded(SEED * 1000 + lane);
    const played = [];
    for (const name of names) {
      const outcome = await survive(rig, name, random).catch((cause: Error) => {
        throw new Error(`${name}, as fault ${played.length + 1} of lane ${lane}, seed ${SEED}`, { cause });
      });
      played.push({ name, ...outcome });
    }
    return played;
  });
  await Promise.allSettled(outcomes);
  return (await Promise.all(outcomes)).flat();
}

const names = Object.keys(FAULTS) as FaultName[];

async function quickRound() {
  const lanes = [0, 1, 2].map((lane) => names.filter((_, index) => index % 3 === lane));
  const played = await playLanes(lanes);
  expect(
    played.some(({ wasted }) => wasted > 0),
    'some fault caught calls in flight',
  ).toBe(true);
}

async function longRound() {
  const LANES = 5;
  const lanes = Array.from({ length: LANES }, (_, lane) => {
    const kills = Array.from({ length: Math.ceil(LONG_ROUND_KILLS / LANES) }, (_, n): FaultName =>
      n % 10 === 9 ? 'kill -9 of a scan' : 'kill -9 of the worker',
    );
    const others = names.filter(
      (name) => !name.startsWith('kill') && (lane % 2 === 1 || !name.startsWith('Redis')),
    );
    return [...kills.slice(0, 10), ...others, ...kills.slice(10)];
  });
  const played = await playLanes(lanes);
  const summary = names.map((name) => {
    const own = played.filter((each) => each.name === name);
    const most = (field: 'wasted' | 'pauseMs') => Math.round(Math.max(...own.map((each) => each[field])));
    return {
      fault: name,
      times: own.length,
      'most calls lost': most('wasted'),
      'longest pause, ms': most('pauseMs'),
    };
  });
  console.table(summary);
  expect(played.filter(({ pauseMs }) => pauseMs > MAX_PAUSE_MS)).toEqual([]);
}

test(
  'evidence, ledger and ceiling hold through every fault',
  { timeout: 600_000 + LONG_ROUND_KILLS * 30_000 },
  LONG_ROUND_KILLS ? longRound : quickRound,
);
