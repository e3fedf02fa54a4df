import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../app/graphql.ts';
import { Button, Card, download, useAction } from '../../ui/index.ts';

const EvidenceQuery = graphql(`
  query ReportEvidence($id: ID!, $after: String) {
    report(id: $id) {
      evidence(after: $after) {
        text
        next
      }
    }
  }
`);

export function KeysLink({ organizationId }: { organizationId: string }): ReactNode {
  return (
    <a
      className="button secondary normal"
      href={`/.well-known/jwks.json?organization=${organizationId}`}
      download="keys.json"
    >
      <Download /> keys.json
    </a>
  );
}

export function Downloads({
  id,
  jws,
  organizationId,
}: {
  id: string;
  jws: string;
  organizationId: string;
}): ReactNode {
  const readPart = useAction(EvidenceQuery, { toastFailure: true });
  const [exporting, setExporting] = useState(false);

  async function exportEvidence(): Promise<void> {
    setExporting(true);
    const parts: string[] = [];
    let after: string | null = null;
    do {
      const part: { text: string; next: string | null } | undefined = (await readPart.run({ id, after }))
        ?.report.evidence;
      if (!part) return setExporting(false);
      parts.push(part.text);
      after = part.next;
    } while (after);
    download('evidence.jsonl', new Blob(parts));
    setExporting(false);
  }

  return (
    <Card title="Check it offline">
      <div className="row">
        <Button icon={Download} onClick={() => download('report.jws', jws)}>
          report.jws
        </Button>
        <KeysLink organizationId={organizationId} />
        <Button icon={Download} pending={exporting} onClick={() => void exportEvidence()}>
          evidence.jsonl
        </Button>
      </div>
      <code className="report-command">
        redoubt verify report.jws --keys keys.json --evidence evidence.jsonl
      </code>
      <p className="muted">
        The evidence holds the attacks and the replies, so the share link does not offer it.
      </p>
    </Card>
  );
}
