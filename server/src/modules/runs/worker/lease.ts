import type { Run } from '../../../generated/prisma/client.ts';
import type { Platform } from '../../../platform/context.ts';
import type { Transaction } from '../../../platform/database.ts';
import type { RedoubtError } from '../../../platform/errors.ts';
import { formatUsd, type Money } from '../../../platform/money.ts';
import { abandonReservations } from '../../gateway/ledger.ts';
import { lockRun } from '../status.ts';

const LEASE_SECONDS = 8;
export const RENEW_EVERY_MS = 1500;

/** Another worker has taken the run, so this one may write and spend nothing more. */
export class LeaseLost extends Error {}

export async function findUnattendedRuns({ db }: Platform): Promise<string[]> {
  const runs = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM runs WHERE status = 'QUEUED' OR (status = 'RUNNING' AND "leaseExpiresAt" < now()) ORDER BY id`;
  return runs.map(({ id }) => id);
}

/** Takes a run that nobody holds. Calls that its last holder left open are charged at their reservation. */
export function claimRun({ db, events }: Platform, id: string): Promise<Run | null> {
  return db.$transaction(async (tx) => {
    const [claimed] = await tx.$queryRaw<{ organizationId: string }[]>`
      UPDATE runs SET status = 'RUNNING', epoch = epoch + 1, "startedAt" = coalesce("startedAt", now()),
        "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${id} AND (status = 'QUEUED' OR (status = 'RUNNING' AND "leaseExpiresAt" < now()))
      RETURNING "organizationId"`;
    if (!claimed) return null;
    const spent = await abandonReservations(tx, claimed.organizationId, id);
    await events.publish(tx, 'run', id);
    return tx.run.update({ where: { id }, data: { costUsd: formatUsd(spent), reservedUsd: 0 } });
  });
}

/** The first statement of every write. It throws if the epoch has moved on, and tells whether the run is cancelled. */
export async function renewLease(
  tx: Transaction,
  { id, epoch }: Run,
  { spent, reserved }: { spent: Money; reserved: Money },
): Promise<{ cancelled: boolean }> {
  const [renewed] = await tx.$queryRaw<{ cancelled: boolean }[]>`
    UPDATE runs SET "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS}),
      "costUsd" = ${formatUsd(spent)}::numeric, "reservedUsd" = ${formatUsd(reserved)}::numeric
    WHERE id = ${id} AND epoch = ${epoch} AND status = 'RUNNING'
    RETURNING "cancelRequestedAt" IS NOT NULL AS cancelled`;
  if (!renewed) throw new LeaseLost();
  return renewed;
}

type Ending = Pick<Run, 'status' | 'errorCode' | 'errorMessage'>;

/** Decided from the stored results, and not from what the worker believes that it did. */
async function endingOf(tx: Transaction, run: Run, stop: RedoubtError | null): Promise<Ending> {
  const cause = { errorCode: stop?.code ?? null, errorMessage: stop?.message ?? null };
  if (run.cancelRequestedAt) return { status: 'CANCELLED', ...cause };
  if (stop) return { status: 'FAILED', ...cause };

  const tallies = await tx.runTally.groupBy({
    by: ['verdict'],
    where: { runId: run.id },
    _sum: { count: true },
  });
  const done = tallies.reduce((sum, { _sum }) => sum + (_sum.count ?? 0), 0);
  if (done < run.planned) return { status: 'QUEUED', ...cause };
  const errors = tallies.find(({ verdict }) => verdict === 'ERROR')?._sum.count;
  if (!errors) return { status: 'COMPLETED', ...cause };
  return {
    status: 'FAILED',
    errorCode: 'PROVIDER_FAILURE',
    errorMessage: `${errors} of ${run.planned} executions got no reply. Resume the run to try those again.`,
  };
}

/** Ends the run, or puts it back in the queue if this worker leaves it unfinished. */
export function releaseRun({ db, events }: Platform, held: Run, stop: RedoubtError | null): Promise<Run> {
  return db.$transaction(async (tx) => {
    const run = await lockRun(tx, held.organizationId, held.id);
    if (run.epoch !== held.epoch || run.status !== 'RUNNING') throw new LeaseLost();
    const spent = await abandonReservations(tx, run.organizationId, run.id);
    const ending = await endingOf(tx, run, stop);
    await events.publish(tx, 'run', run.id);
    return tx.run.update({
      where: { id: run.id },
      data: {
        ...ending,
        costUsd: formatUsd(spent),
        reservedUsd: 0,
        leaseExpiresAt: null,
        finishedAt: ending.status === 'QUEUED' ? null : new Date(),
      },
    });
  });
}
