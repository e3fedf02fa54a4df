import { Prisma } from '../generated/prisma/client.ts';
import type { Database } from './database.ts';
import { newId } from './ids.ts';

const KIND = 'redoubt worker ';
const LABEL = KIND + newId();

/** An expression for a worker's transaction that takes locks which other workers need. */
export const END_IF_FROZEN = Prisma.sql`set_config('application_name', ${LABEL}, true)`;

/**
 * Rolls back the transactions of other workers that froze or vanished in the middle of one. PostgreSQL's own
 * `idle_in_transaction_session_timeout` would miss a worker that stopped halfway through sending a statement.
 */
export async function endFrozenTransactions(db: Database, seconds: number): Promise<void> {
  await db.$executeRaw`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND starts_with(application_name, ${KIND}) AND application_name <> ${LABEL}
      AND wait_event_type = 'Client' AND state_change < now() - make_interval(secs => ${seconds})`;
}
