import { createContext, Suspense, use, type ReactNode } from 'react';
import type { Tab } from '../ui/tabs.tsx';
import type { Feature, SlotEntry, SlotProps } from './feature.ts';
import { useViewer } from './viewer.tsx';

export const FeaturesContext = createContext<Feature[]>([]);

function useSlot<Name extends keyof SlotProps>(name: Name): SlotEntry<SlotProps[Name]>[] {
  const { can } = useViewer();
  return use(FeaturesContext)
    .flatMap((feature): SlotEntry<SlotProps[Name]>[] => feature.slots?.[name] ?? [])
    .filter(({ scope }) => !scope || can(scope))
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
}

/** Draws what other features contribute to this place. */
export function Slot<Name extends keyof SlotProps>(slot: { name: Name; props: SlotProps[Name] }): ReactNode {
  return useSlot(slot.name).map(({ id, component: Component }) => (
    <Suspense key={id} fallback={<span hidden aria-busy />}>
      <Component {...slot.props} />
    </Suspense>
  ));
}

/** The tabs that other features contribute, to append to a page's own. */
export function useSlotTabs<Name extends keyof SlotProps>(name: Name, props: SlotProps[Name]): Tab[] {
  return useSlot(name).map(({ id, label, component: Component }) => ({
    id,
    label: label ?? id,
    content: <Component {...props} />,
  }));
}
