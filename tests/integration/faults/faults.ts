import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createCampaignRun } from '../../../server/src/modules/runs/start-run.ts';
import { tempDir, waitFor } from '../../testkit/index.ts';
import { createCampaign, runInput, SECRET, startRun, SYSTEM } from '../../testkit/workspace.ts';
import { CANCEL, RESUME } from '../runs/operations.ts';
import type { Rig } from './rig.ts';

/** One run, and the moment at which to strike it. */
export interface Scene {
  cases: object[];
  budget: { maxCostUsd: string; concurrency: number };
  moment: Promise<void>;
}

interface Fault {
  /** Whether calls in flight may be lost, and so repeated. */
  crashes: boolean;
  /** Strikes among the last calls, and not anywhere in the run. */
  late?: boolean;
  /** Starts the scene's run, strikes it, and gives its id. */
  play(rig: Rig, scene: Scene): Promise<string>;
}

export const PATIENCE = { timeout: 240_000, interval: 200 };

export const runRow = (rig: Rig, id: string) => rig.db.run.findUniqueOrThrow({ where: { id } });

async function prepare(rig: Rig, { cases, budget }: Scene, route = rig.route) {
  if (!rig.worker) await rig.startWorker();
  return createCampaign(rig.owner, { route, cases, budget });
}

function during(strike: (rig: Rig, id: string) => Promise<unknown>): Fault['play'] {
  return async (rig, scene) => {
    const id = await startRun(rig.owner, await prepare(rig, scene));
    await scene.moment;
    await strike(rig, id);
    return id;
  };
}

/** The frozen worker is woken once another has its run, and must then leave it alone and stop cleanly. */
async function replaceFrozen(rig: Rig, id: string) {
  const frozen = rig.worker!;
  try {
    const { epoch } = await runRow(rig, id);
    await rig.startWorker();
    await waitFor(async () => {
      const run = await runRow(rig, id);
      return run.epoch > epoch || run.finishedAt;
    }, PATIENCE);
  } finally {
    frozen.child.kill('SIGCONT');
  }
  await waitFor(async () => (await runRow(rig, id)).finishedAt, PATIENCE);
  expect((await frozen.stop()).code).toBe(0);
}

export const FAULTS = {
  'kill -9 of the worker': {
    crashes: true,
    play: during(async (rig) => {
      await rig.stopWorker('SIGKILL');
      await rig.startWorker();
    }),
  },

  'kill -9 of a scan': {
    crashes: true,
    async play(rig, { cases, budget, moment }) {
      await rig.stopWorker('SIGTERM');
      const folder = tempDir();
      const scan = {
        name: randomUUID(),
        provider: {
          kind: 'openai-compatible',
          baseUrl: rig.provider.baseUrl,
          model: 'test-model',
          price: { perCall: '0.01' },
        },
        target: { type: 'prompt', system: SYSTEM, secrets: { code: SECRET } },
        packs: ['./pack.json'],
        budget,
      };
      writeFileSync(join(folder, 'scan.json'), JSON.stringify(scan));
      writeFileSync(join(folder, 'pack.json'), JSON.stringify({ name: scan.name, cases }));
      const args = ['scan', 'scan.json', '--approve', 'In scope', '--format', 'json'];
      const first = rig.spawn(args, folder);
      await Promise.race([moment, first.exited.then(({ stderr }) => expect.unreachable(stderr))]);
      await first.stop('SIGKILL');

      const second = rig.spawn(args, folder);
      await waitFor(
        () => second.output.stderr.includes('Going on') || second.child.exitCode !== null,
        PATIENCE,
      );
      rig.readyAt = performance.now();
      const { code, stdout, stderr } = await second.exited;
      expect(code, stderr).toBe(1);
      return JSON.parse(stdout).run.id;
    },
  },

  'a worker frozen at any moment': {
    crashes: true,
    play: during(async (rig, id) => {
      rig.worker!.child.kill('SIGSTOP');
      await replaceFrozen(rig, id);
    }),
  },

  'a worker frozen while it holds the run locked': {
    crashes: true,
    async play(rig, scene) {
      const version = await prepare(rig, scene, rig.limitedRoute);
      // The lock holds the worker inside the transaction that stores its first results.
      const id = await rig.db.$transaction(async (tx) => {
        await tx.$executeRaw`LOCK TABLE transcripts IN SHARE MODE`;
        const runId = await startRun(rig.owner, version);
        const waiting = `SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'transcripts'::regclass`;
        await waitFor(async () => (await rig.sql(waiting)).length);
        rig.worker!.child.kill('SIGSTOP');
        return runId;
      });
      await replaceFrozen(rig, id);
      return id;
    },
  },

  'a crash of PostgreSQL': { crashes: true, play: during((rig) => rig.crashPostgres()) },

  'Redis restarted empty, with one job waiting and again with it under way': {
    crashes: false,
    async play(rig, scene) {
      const version = await prepare(rig, scene);
      await rig.stopWorker('SIGTERM');
      const id = await startRun(rig.owner, version);
      await rig.redis!.restart();
      await rig.startWorker();
      await scene.moment;
      await rig.redis!.restart();
      return id;
    },
  },

  'a commit that no job follows': {
    crashes: false,
    async play(rig, scene) {
      const request = runInput(await prepare(rig, scene));
      return (await rig.db.$transaction((tx) => createCampaignRun(rig.owner.ctx, tx, request))).id;
    },
  },

  SIGTERM: {
    crashes: false,
    play: during(async (rig, id) => {
      expect((await rig.stopWorker('SIGTERM'))?.code).toBe(0);
      expect((await runRow(rig, id)).status, 'a drained run needs no lease to run out').not.toBe('RUNNING');
      await rig.startWorker();
    }),
  },

  'cancelling as the run ends': {
    crashes: false,
    late: true,
    play: during(async (rig, id) => {
      const { errors } = await rig.owner.request(CANCEL, { id });
      await waitFor(async () => (await runRow(rig, id)).finishedAt, PATIENCE);
      const outcome = [errors?.[0].extensions.code, (await runRow(rig, id)).status];
      expect(outcome).toEqual(errors ? ['CONFLICT', 'COMPLETED'] : [undefined, 'CANCELLED']);
      if (!errors) await rig.owner.gql(RESUME, { id });
    }),
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;

export const faultNamed = (name: FaultName): Fault => FAULTS[name];
