import type { AttackCase } from '../cases/attack-case.ts';
import type { PreparedCase } from './prepare.ts';

export type PackFormat =
  | 'redoubt'
  | 'redoubt_csv'
  | 'promptfoo'
  | 'promptfoo_csv'
  | 'garak_report'
  | 'garak_hitlog'
  | 'pyrit'
  | 'prompt_list';

export interface Skipped {
  /** Such as `row 7` or `tests[3]`. */
  where: string;
  reason: string;
}

/** What a file holds. */
export interface PackFile {
  name?: string;
  description?: string;
  format: PackFormat;
  /** As written, before redaction. */
  cases: AttackCase[];
  /** The same cases as they would be stored. */
  prepared: PreparedCase[];
  skipped: Skipped[];
  /** What was assumed or left out of cases that were kept. */
  notes: string[];
}
