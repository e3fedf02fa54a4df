import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';
import { RunsTable } from './runs-table.tsx';

export default function RunsPage(): ReactNode {
  return (
    <Page title="Runs">
      <RunsTable />
    </Page>
  );
}
