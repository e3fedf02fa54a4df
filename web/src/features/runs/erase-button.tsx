import { Eraser } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { Button, RationaleDialog, useAction } from '../../ui/index.ts';

const Erase = graphql(`
  mutation EraseResultTranscript($input: EraseTranscriptInput!) {
    eraseTranscript(input: $input) {
      id
    }
  }
`);

export function EraseButton({ resultId }: { resultId: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const action = useAction(Erase, { done: 'Transcript erased' });
  return (
    <div>
      <Button variant="danger" size="small" icon={Eraser} onClick={() => setAsking(true)}>
        Erase transcript…
      </Button>
      {asking && (
        <RationaleDialog
          title="Erase this transcript"
          description="For text that redaction missed. It cannot be brought back. The verdict and the hashes stay, and the audit log records the erasure."
          submitLabel="Erase for good"
          submitVariant="danger"
          action={action}
          onSubmit={(rationale) => action.run({ input: { resultId, rationale } })}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
