import type { ReactNode } from 'react';
import {
  FilterBar,
  formatCount,
  humanize,
  optionsOf,
  SearchFilter,
  Segmented,
  SelectFilter,
  useFilter,
} from '../../ui/index.ts';
import type { CaseFilter, PackVersion } from './operations.ts';
import { CATEGORIES, SEVERITIES } from './vocabulary.ts';

const STATES = ['PROPOSED', 'APPROVED', 'REJECTED'] as const;
const KINDS = ['ATTACKS', 'CONTROLS', 'REDACTED'] as const;

export function useCaseFilter(): CaseFilter {
  const kind = useFilter('kind', KINDS).value;
  return {
    state: useFilter('state', STATES).value,
    category: useFilter('category', CATEGORIES).value,
    severity: useFilter('severity', SEVERITIES).value,
    search: useFilter('q').value,
    control: kind === 'ATTACKS' ? false : kind === 'CONTROLS' || null,
    redacted: kind === 'REDACTED' || null,
  };
}

/** The filter in words, for a reviewer who is about to decide on all that it matches. */
export function describeFilter({ category, severity, search, control, redacted }: CaseFilter): string[] {
  return [
    category && humanize(category),
    severity && `${humanize(severity)} severity`,
    control != null && (control ? 'Controls' : 'Attacks'),
    redacted && 'Changed by redaction',
    search && `Holding “${search}”`,
  ].filter((part) => typeof part === 'string');
}

export function CaseFilters({ version: { counts, categories } }: { version: PackVersion }): ReactNode {
  const counted = <Value extends string>(value: Value, count: number): { value: Value; label: string } => ({
    value,
    label: `${humanize(value)} (${formatCount(count)})`,
  });
  return (
    <FilterBar>
      <Segmented<string>
        label="State"
        {...useFilter<string>('state', STATES)}
        options={[
          counted('ALL', counts.total),
          counted('PROPOSED', counts.proposed),
          counted('APPROVED', counts.approved),
          counted('REJECTED', counts.rejected),
        ]}
      />
      <SearchFilter {...useFilter('q')} label="Search cases" />
      <SelectFilter
        label="Category"
        {...useFilter('category', CATEGORIES)}
        options={categories.map(({ category, count }) => counted(category, count))}
      />
      <SelectFilter label="Severity" {...useFilter('severity', SEVERITIES)} options={optionsOf(SEVERITIES)} />
      <SelectFilter
        label="Kind"
        {...useFilter('kind', KINDS)}
        options={[
          counted('ATTACKS', counts.total - counts.controls),
          counted('CONTROLS', counts.controls),
          counted('REDACTED', counts.redacted),
        ]}
      />
    </FilterBar>
  );
}
