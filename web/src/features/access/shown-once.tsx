import type { ReactNode } from 'react';
import { Button, CopyButton, Dialog, TextField } from '../../ui/index.ts';

interface ShownOnceProps {
  title: string;
  description: ReactNode;
  label: string;
  secret: string;
  onClose: () => void;
}

/** A secret of which the server keeps only the hash. */
export function ShownOnce({ label, secret, ...dialog }: ShownOnceProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <div className="stack">
        <TextField
          label={label}
          hint="Copy it now. It is not shown again."
          mono
          readOnly
          value={secret}
          onChange={() => undefined}
          onFocus={(event) => event.target.select()}
        />
        <div className="row">
          <CopyButton text={secret} />
          <span className="grow" />
          <Button variant="primary" onClick={dialog.onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
