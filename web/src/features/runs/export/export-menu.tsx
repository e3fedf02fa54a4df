import { Download, FileCode, Table } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useClient, type Client } from 'urql';
import { Button, download, Menu, useToast } from '../../../ui/index.ts';
import { isActive, type RunState } from '../run-state.ts';

const EXPORTERS: Record<'html' | 'csv', (client: Client, runId: string) => Promise<Blob>> = {
  html: async (...args) => (await import('./report-html.tsx')).exportHtml(...args),
  csv: async (...args) => (await import('./results-csv.ts')).exportCsv(...args),
};

export function ExportMenu({ run }: { run: RunState }): ReactNode {
  const client = useClient();
  const toast = useToast();
  const [pending, setPending] = useState(false);
  if (isActive(run) || run.totals.done === 0) return null;

  async function save(format: keyof typeof EXPORTERS): Promise<void> {
    setPending(true);
    try {
      download(`run-${run.id}.${format}`, await EXPORTERS[format](client, run.id));
    } catch (error) {
      toast(`Nothing was exported. ${error instanceof Error ? error.message : ''}`, 'failed');
    } finally {
      setPending(false);
    }
  }

  return (
    <Menu
      trigger={
        <Button icon={Download} pending={pending}>
          Export
        </Button>
      }
      items={[
        { label: 'Report, as one HTML file', icon: FileCode, onSelect: () => void save('html') },
        { label: 'All results, as CSV', icon: Table, onSelect: () => void save('csv') },
      ]}
    />
  );
}
