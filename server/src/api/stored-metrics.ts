import { Gauge, type Registry } from 'prom-client';
import { Prisma } from '../generated/prisma/client.ts';
import type { Platform } from '../platform/context.ts';

// Each query gives `label` and `value`, from a table that does not grow with the number of calls.
const GAUGES = [
  {
    name: 'redoubt_runs',
    help: 'Runs by status.',
    label: 'status',
    sql: Prisma.sql`SELECT label, (SELECT count(*) FROM runs WHERE status = label) AS value
      FROM unnest(enum_range(NULL::"RunStatus")) AS label`,
  },
  {
    name: 'redoubt_results',
    help: 'Final results by verdict.',
    label: 'verdict',
    sql: Prisma.sql`SELECT verdict AS label, sum(count) AS value FROM run_tallies GROUP BY 1`,
  },
  {
    name: 'redoubt_run_cost_usd',
    help: 'US dollars that runs have spent, by purpose.',
    label: 'purpose',
    sql: Prisma.sql`SELECT purpose AS label, sum("costUsd") AS value FROM runs GROUP BY 1`,
  },
  {
    name: 'redoubt_open_findings',
    help: 'Findings that are not closed, by severity.',
    label: 'severity',
    sql: Prisma.sql`SELECT severity AS label, count(*) AS value FROM findings
      WHERE state NOT IN ('RESOLVED', 'FALSE_POSITIVE', 'ACCEPTED_RISK') GROUP BY 1`,
  },
  {
    name: 'redoubt_webhook_deliveries',
    help: 'Webhook deliveries by state.',
    label: 'state',
    sql: Prisma.sql`SELECT state AS label, count(*) AS value FROM webhook_deliveries GROUP BY 1`,
  },
];

/** Figures of the whole installation, read at each scrape. While the database is away they are left out. */
export function registerStoredMetrics(registry: Registry, { db, log }: Platform): void {
  for (const { name, help, label, sql } of GAUGES) {
    const gauge: Gauge = new Gauge({
      name,
      help,
      labelNames: [label],
      registers: [registry],
      async collect() {
        const rows = await db.$queryRaw<{ label: string; value: number }[]>`
          SELECT label::text, value::float8 FROM (${sql}) AS figures`.catch((err: unknown) => {
          log.warn({ err, metric: name }, 'A metric could not be read.');
          return [];
        });
        gauge.reset();
        for (const row of rows) gauge.set({ [label]: row.label }, row.value);
      },
    });
  }
}
