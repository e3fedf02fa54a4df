import { Prisma, type Run } from '../../../generated/prisma/client.ts';
import type { Platform } from '../../../platform/context.ts';
import { found, RedoubtError } from '../../../platform/errors.ts';
import { formatUsd } from '../../../platform/money.ts';
import type { Statements } from '../../../platform/postgres/pipeline.ts';
import type { Answering } from '../../../runner/answering.ts';
import type { Balance } from '../../../runner/money/ledger.ts';
import type { RunStore } from '../../../runner/store.ts';
import { heirOf } from '../../access/members.ts';
import { renewLease } from '../../gateway/lease.ts';
import { openLedger } from '../../gateway/open-ledger.ts';
import { planOf } from '../create-run.ts';
import { writeFoundSecrets } from '../discovery/found-secrets.ts';
import { postgresJournal } from './postgres-journal.ts';
import { readsOf } from './read-run.ts';
import { toUnwritten, writeResults, type Unwritten } from './write-results.ts';

// Transactions that notify commit one at a time across the whole database, so a busy run does it sparingly.
const PUBLISH_EVERY_MS = 100;

// A query plan made for a table that was nearly empty may walk all of it, and is kept until PostgreSQL next analyses it.
const REPLAN_EVERY_MS = 1000;

// Tells whether the run is cancelled. On the way it makes this transaction look rows up by key, however small the tables are.
const IS_CANCELLED = Prisma.sql`CASE WHEN set_config('enable_seqscan', 'off', true) || set_config('jit', 'off', true)
  || set_config('plan_cache_mode', 'force_generic_plan', true) <> '' THEN "cancelRequestedAt" IS NOT NULL END`;

interface Listeners {
  onCancelled: () => void;
  /** Watchers have not heard of the last transaction. Another should follow after this time. */
  onUnpublished: (waitMs: number) => void;
}

/** The store of a run that this worker has claimed. Each transaction renews the lease, and fails if that is lost. */
export async function postgresStore(platform: Platform, run: Run, listeners: Listeners): Promise<RunStore> {
  const { db, events, config } = platform;
  const { id, organizationId, epoch, campaignVersionId } = run;
  const version = campaignVersionId
    ? await db.campaignVersion.findUnique({ where: { id: campaignVersionId } })
    : null;
  const targetIds = planOf(run).targets.map(({ artifactId }) => artifactId);
  const campaign = version && {
    ...version,
    ...(await heirOf(db, organizationId, version.ownerId)),
    targetId: found(targetIds[0], 'Target'),
  };
  const lease = { of: 'run', id, organizationId, epoch } as const;
  const unwritten: Unwritten[] = [];
  let changes: { answering?: Answering; stop?: RedoubtError; notes?: string[] } = {};
  let replannedAt = performance.now();
  let publishedAt = -Infinity;

  async function writeProgress(tx: Statements, { spent, reserved }: Balance): Promise<void> {
    const [batch, { answering, stop, notes }] = [unwritten.splice(0), changes];
    changes = {};
    const set = Prisma.sql`, stalls = CASE WHEN ${batch.length > 0} THEN 0 ELSE stalls END,
      "costUsd" = ${formatUsd(spent)}::numeric, "reservedUsd" = ${formatUsd(reserved)}::numeric`;
    // If this fails the transaction fails, and the meter reports it.
    renewLease(config, tx, lease, { set, returning: IS_CANCELLED }).then(
      (isCancelled) => isCancelled && listeners.onCancelled(),
      () => undefined,
    );
    const now = performance.now();
    if (now - replannedAt >= REPLAN_EVERY_MS) {
      replannedAt = now;
      await tx.$executeRaw`DISCARD PLANS`;
    }
    if (batch.length > 0) await writeResults(tx, campaign, targetIds, batch);
    if (run.purpose === 'DISCOVERY') await writeFoundSecrets(tx, platform.vault, batch);
    if (answering)
      await tx.$executeRaw`UPDATE runs SET answering = ${answering}::text::"Answering" WHERE id = ${id}`;
    if (notes) await tx.$executeRaw`UPDATE runs SET notes = ${notes}::text[] WHERE id = ${id}`;
    // Stored with the results that raised it, so that a crash cannot turn a run that had to stop into one that goes on.
    if (stop)
      await tx.$executeRaw`UPDATE runs SET "errorCode" = ${stop.code}, "errorMessage" = ${stop.message} WHERE id = ${id}`;
    if (now - publishedAt < PUBLISH_EVERY_MS) return listeners.onUnpublished(PUBLISH_EVERY_MS);
    publishedAt = now;
    await events.publish(tx, 'run', id);
  }

  return {
    ...readsOf(platform, run),
    ...openLedger(platform, organizationId, writeProgress),
    plantings: postgresJournal(db, run),
    add: (recording) => void unwritten.push(toUnwritten(recording)),
    setAnswering: (answering) => void (changes.answering = answering),
    setNotes: (notes) => void (changes.notes = notes),
    setStop: (stop) => void (changes.stop = stop),
  };
}
