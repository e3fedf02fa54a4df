import { Command } from 'cmdk';
import { ArrowRight } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { use, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { InertLine } from '../ui/inert-text.tsx';
import type { Command as Offer } from './feature.ts';
import { useSearch, type Group } from './search.ts';
import { useNav } from './sidebar.tsx';
import { FeaturesContext } from './slot.tsx';
import { useViewer } from './viewer.tsx';

export function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState('');
  const navigate = useNavigate();
  const { can } = useViewer();
  const { groups: found, status } = useSearch(text.trim());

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
            <Command.Input
              value={text}
              onValueChange={setText}
              maxLength={200}
              placeholder="Search by name, paste an id or a hash, or type a command…"
            />
            <Command.List>
              <Command.Empty>{status}</Command.Empty>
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
                      {detail && (
                        <span className="muted truncate">
                          <InertLine text={detail} />
                        </span>
                      )}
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
