import { Prisma } from '../../../generated/prisma/client.ts';
import type { Job } from '../../../platform/module.ts';
import type { Actor } from '../../../platform/principal.ts';
import { ensureComparison } from './ensure-comparison.ts';

interface Rerun {
  id: string;
  organizationId: string;
  baselineRunId: string;
  startedBy: Actor;
}

// A rerun with errors is left alone, since comparing would seal it and it can still be resumed.
// A baseline that someone has resumed is waited for.
const UNCOMPARED = Prisma.sql`
  SELECT rerun.id, rerun."organizationId", rerun."baselineRunId", rerun."startedBy"
  FROM runs rerun JOIN runs baseline ON baseline.id = rerun."baselineRunId"
  WHERE rerun.status = 'COMPLETED' AND rerun."baselineRunId" IS NOT NULL
    AND baseline.status NOT IN ('QUEUED', 'RUNNING')
    AND NOT EXISTS (SELECT FROM comparisons WHERE "candidateRunId" = rerun.id AND "baselineRunId" = baseline.id)`;

/** Compares a completed rerun with its baseline, in the name of whoever started it. */
export const afterRunJob: Job = {
  name: 'after-run',
  async findLost({ db }) {
    return (await db.$queryRaw<Rerun[]>`${UNCOMPARED}`).map(({ id }) => id);
  },
  async process({ db, events }, id) {
    const [rerun] = await db.$queryRaw<Rerun[]>`${UNCOMPARED} AND rerun.id = ${id}`;
    if (!rerun) return;
    const { organizationId, startedBy: actor, baselineRunId } = rerun;
    await db.$transaction(async (tx) => {
      await ensureComparison({ principal: { organizationId, actor } }, tx, {
        baselineRunId,
        candidateRunId: id,
      });
      await events.publish(tx, 'run', id);
    });
  },
};
