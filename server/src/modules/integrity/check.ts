import type { Platform } from '../../platform/context.ts';

export interface CheckOutcome {
  name: string;
  checked: number;
  /** The ids of the rows that do not hold. */
  damaged: string[];
}

export type Check = (platform: Platform) => Promise<CheckOutcome>;

interface Batch {
  where: { id: { gt: string } };
  orderBy: { id: 'asc' };
  take: number;
}

const BATCH = 500;

/** Walks a table in batches. A row of which `holds` throws, as a sealed value does that will not open, is damaged. */
export function defineCheck<Row extends { id: string }>(
  name: string,
  read: (platform: Platform, batch: Batch) => Promise<Row[]>,
  holds: (row: Row, platform: Platform) => boolean | Promise<boolean>,
): Check {
  return async (platform) => {
    const outcome: CheckOutcome = { name, checked: 0, damaged: [] };
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: Row[] = await read(platform, {
        where: { id: { gt: after } },
        orderBy: { id: 'asc' },
        take: BATCH,
      });
      for (const row of rows) {
        try {
          if (!(await holds(row, platform))) outcome.damaged.push(row.id);
        } catch (err) {
          platform.log.warn({ err, id: row.id }, `One of the ${name} could not be checked.`);
          outcome.damaged.push(row.id);
        }
      }
      outcome.checked += rows.length;
      after = rows[BATCH - 1]?.id;
    }
    return outcome;
  };
}
