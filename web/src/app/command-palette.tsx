import { Command } from 'cmdk';
import { ArrowRight, type LucideIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { use, useEffect, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { InertLine } from '../ui/inert-text.tsx';
import { useDebounced } from '../ui/use-debounced.ts';
import type { Command as Offer, SearchHit } from './feature.ts';
import { useNav } from './sidebar.tsx';
import { FeaturesContext } from './slot.tsx';
import { useViewer } from './viewer.tsx';

interface Group {
  name: string;
  items: (SearchHit & { icon?: LucideIcon })[];
}

function useSearch(text: string): { groups: Group[]; searching: boolean } {
  const features = use(FeaturesContext);
  const client = useClient();
  const settled = useDebounced(text, 150);
  const [found, setFound] = useState({ text: '', groups: [] as Group[] });

  useEffect(() => {
    if (!settled) return;
    let current = true;
    const searches = features
      .flatMap((feature) => feature.search ?? [])
      .map(async ({ group, icon, search }) => ({
        name: group,
        items: (await search(settled, client)).map((hit) => ({ ...hit, icon })),
      }));
    void Promise.all(searches).then((groups) => current && setFound({ text: settled, groups }));
    return () => {
      current = false;
    };
  }, [settled, features, client]);

  return { groups: found.text === text ? found.groups : [], searching: text !== '' && found.text !== text };
}

export default function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState('');
  const navigate = useNavigate();
  const { can } = useViewer();
  const { groups: found, searching } = useSearch(text.trim());

  const words = text.toLowerCase().split(/\s+/);
  const offered = ({ label, keywords = [], scope }: Offer): boolean =>
    (!scope || can(scope)) &&
    words.every((word) => [label, ...keywords].join(' ').toLowerCase().includes(word));
  const commands = use(FeaturesContext).flatMap((feature) => feature.commands ?? []);
  const groups: Group[] = [
    { name: 'Go to', items: useNav().filter(offered) },
    { name: 'Actions', items: commands.filter(offered) },
    ...found,
  ].filter(({ items }) => items.length > 0);
  const values = groups.flatMap(({ name, items }) => items.map((_, index) => `${name}/${index}`));

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <div className="backdrop" />
        <Dialog.Content className="dialog palette" aria-describedby={undefined}>
          <Dialog.Title className="sr-only">Search and commands</Dialog.Title>
          <Command
            label="Search and commands"
            shouldFilter={false}
            loop
            value={values.includes(chosen) ? chosen : values[0]}
            onValueChange={setChosen}
          >
            <Command.Input value={text} onValueChange={setText} placeholder="Search, or type a command…" />
            <Command.List>
              <Command.Empty>{searching ? 'Searching…' : 'Nothing matches.'}</Command.Empty>
              {groups.map(({ name, items }) => (
                <Command.Group key={name} heading={name}>
                  {items.map(({ label, to, detail, icon: Icon = ArrowRight }, index) => (
                    <Command.Item
                      key={index}
                      value={`${name}/${index}`}
                      onSelect={() => {
                        onClose();
                        void navigate(to);
                      }}
                    >
                      <Icon /> <InertLine text={label} />{' '}
                      {detail && <span className="muted truncate">{detail}</span>}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
