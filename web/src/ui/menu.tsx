import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Button } from './button.tsx';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  to?: string;
  onSelect?: () => void;
  closedBecause?: string | false | null;
}

interface MenuProps {
  /** A "More actions" button unless given. */
  trigger?: ReactElement;
  items: (MenuItem | 'separator' | false | null | undefined)[];
  align?: 'start' | 'end';
}

export function Menu({ trigger, items, align = 'end' }: MenuProps): ReactNode {
  const navigate = useNavigate();
  return (
    // A modal menu injects a style element, which the content security policy refuses.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {trigger ?? <Button icon={Ellipsis} aria-label="More actions" />}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popover menu" align={align} sideOffset={4} collisionPadding={8}>
          {items.map((item, index) => {
            if (!item) return null;
            if (item === 'separator')
              return <DropdownMenu.Separator key={index} className="menu-separator" />;
            const { label, icon: Icon, to, onSelect, closedBecause } = item;
            return (
              <DropdownMenu.Item
                key={index}
                className="menu-item"
                disabled={Boolean(closedBecause)}
                onSelect={() => (to ? void navigate(to) : onSelect?.())}
              >
                {Icon && <Icon />}
                <span>
                  {label}
                  {closedBecause && <small>{closedBecause}</small>}
                </span>
              </DropdownMenu.Item>
            );
          })}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
