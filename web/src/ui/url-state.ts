import { useSearchParams } from 'react-router';

type Patch = Record<string, string | null>;

/** Changes several search parameters at once. An empty value removes its parameter. */
export function useUrlPatch(): (patch: Patch) => void {
  const [, setParams] = useSearchParams();
  return (patch) =>
    setParams(
      (current) => {
        const next = new URLSearchParams(current);
        for (const [name, value] of Object.entries(patch)) {
          if (value) next.set(name, value);
          else next.delete(name);
        }
        return next;
      },
      { replace: true, preventScrollReset: true, flushSync: true },
    );
}

/** State that has a URL, such as the open row or dialog. */
export function useUrlState(name: string): [string | null, (value: string | null) => void] {
  const [params] = useSearchParams();
  const patch = useUrlPatch();
  return [params.get(name), (value) => patch({ [name]: value })];
}

export const FIRST_PAGE = { after: null, page: null };

export interface Filter<Value extends string = string> {
  value: Value | null;
  onChange: (value: Value | null) => void;
}

/** A filter kept in the URL. Changing it returns to the first page; a value outside `allowed` is ignored. */
export function useFilter<Value extends string = string>(
  name: string,
  allowed?: readonly Value[],
): Filter<Value> {
  const [raw] = useUrlState(name);
  const patch = useUrlPatch();
  return {
    value: allowed ? (allowed.find((value) => value === raw) ?? null) : (raw as Value | null),
    onChange: (value) => patch({ [name]: value, ...FIRST_PAGE }),
  };
}
