import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Option } from './choice-fields.tsx';
import { cx } from './format.ts';
import type { Filter } from './url-state.ts';
import { useDebounced } from './use-debounced.ts';

/** The row of filters above a table. `end` goes to its right. */
export function FilterBar({ children, end }: { children?: ReactNode; end?: ReactNode }): ReactNode {
  return (
    <div className="filter-bar">
      {children}
      {end && <div className="row filter-bar-end">{end}</div>}
    </div>
  );
}

export function SearchFilter({ value, onChange, label = 'Search' }: Filter & { label?: string }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const settled = useDebounced(draft);
  const commit = useEffectEvent(onChange);
  useEffect(() => {
    if (settled !== null) commit(settled.trim() || null);
  }, [settled]);

  function leave(): void {
    if (draft !== null && draft !== settled) onChange(draft.trim() || null);
    setDraft(null);
  }

  return (
    <div className="search-filter">
      <Search />
      <input
        className="input"
        type="search"
        aria-label={label}
        placeholder={`${label}…`}
        value={draft ?? value ?? ''}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={leave}
      />
    </div>
  );
}

type ChoiceProps<Value extends string> = Filter<Value> & {
  label: string;
  options: readonly Option<NoInfer<Value>>[];
};

export function SelectFilter<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <select
      className={cx('input select-filter', value && 'applied')}
      aria-label={label}
      value={value ?? ''}
      onChange={(event) => onChange((event.target.value as Value) || null)}
    >
      <option value="">{label}: any</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

/** A few views of one list. The first is the default, and leaves the URL clean. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((option, index) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={value === null ? index === 0 : value === option.value}
          onClick={() => onChange(index === 0 ? null : option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
