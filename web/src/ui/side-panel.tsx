import { X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { isShortcut } from './keys.ts';

interface SidePanelProps {
  title: string;
  badges?: ReactNode;
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** One row's detail beside its list, which stays usable. Escape closes it. */
export function SidePanel({ title, badges, actions, onClose, children }: SidePanelProps): ReactNode {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key === 'Escape' && isShortcut(event)) onClose();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [onClose]);

  return (
    <aside className="side-panel" aria-label={title}>
      <div className="side-panel-header">
        <h2 className="truncate">{title}</h2>
        {badges}
        <span className="grow" />
        {actions}
        <Button variant="ghost" icon={X} aria-label="Close panel" onClick={onClose} />
      </div>
      <div className="side-panel-body" tabIndex={0}>
        {children}
      </div>
    </aside>
  );
}
