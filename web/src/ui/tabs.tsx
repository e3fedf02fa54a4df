import { Tabs as Radix } from 'radix-ui';
import { Suspense, type ReactNode } from 'react';
import { Count } from './badges.tsx';
import { Loading } from './states.tsx';
import { FIRST_PAGE, useUrlPatch, useUrlState } from './url-state.ts';

export interface Tab {
  id: string;
  label: string;
  count?: number;
  content: ReactNode;
}

/** Tabs kept in the URL, as `?tab=` unless `param` says otherwise. Only the open one is mounted. */
export function Tabs({
  tabs: given,
  param = 'tab',
}: {
  tabs: (Tab | false | null | undefined)[];
  param?: string;
}): ReactNode {
  const tabs = given.filter((tab) => !!tab);
  const [wanted] = useUrlState(param);
  const patch = useUrlPatch();
  const open = tabs.find(({ id }) => id === wanted) ?? tabs[0];
  return (
    <Radix.Root
      className="tabs"
      value={open?.id}
      onValueChange={(id) => patch({ [param]: id === tabs[0]?.id ? null : id, ...FIRST_PAGE })}
    >
      <Radix.List className="tab-list">
        {tabs.map(({ id, label, count }) => (
          <Radix.Trigger key={id} value={id} className="tab">
            {label} {count !== undefined && <Count value={count} />}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {open && (
        <Radix.Content key={open.id} value={open.id} className="stack" tabIndex={-1}>
          <Suspense fallback={<Loading />}>{open.content}</Suspense>
        </Radix.Content>
      )}
    </Radix.Root>
  );
}
