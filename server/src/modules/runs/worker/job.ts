import type { Job } from '../../../platform/module.ts';
import { driveRun } from './drive.ts';
import { claimRun, findUnattendedRuns, isLeaseLost, releaseRun } from './lease.ts';

export const runJob: Job = {
  name: 'run',
  findLost: findUnattendedRuns,
  // A job is a turn at the queue of runs, and goes to whichever run is next, not to the one that it names.
  async process(platform, _id, stopping) {
    const claimed = stopping.aborted ? null : await claimRun(platform);
    if (!claimed) return;
    const { id } = claimed;
    const log = platform.log.child({ runId: id, epoch: claimed.epoch });
    log.info('run taken');
    try {
      const stop = await driveRun({ ...platform, log }, claimed, stopping);
      const { status, errorCode, baselineRunId } = await releaseRun(platform, claimed, stop);
      log.info({ status, errorCode }, 'run released');
      if (status === 'QUEUED') await platform.queue.enqueue('run', id);
      else if (baselineRunId) await platform.queue.enqueue('after-run', id);
    } catch (error) {
      // After any other fault the lease runs out, and a worker takes the run up from its rows.
      if (!isLeaseLost(error)) throw error;
      log.warn('run taken over by another worker');
    }
  },
};
