import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { DataTable, formatCount, InertLine, InertText, plural, Section } from '../../ui/index.ts';
import { describeAssertion, inputOf, type Entry } from './entry.ts';

const ACCEPTED_SHOWN = 8;
const REJECTED_SHOWN = 100;

export const PreviewQuery = graphql(`
  query PreviewDatasetImport($file: DatasetFileInput!) {
    previewDatasetImport(file: $file) {
      accepted {
        row
        entry
      }
      rejected {
        row
        reason
      }
    }
  }
`);

function firstOf(rows: unknown[], most: number): string | undefined {
  return rows.length > most ? `These are the first ${formatCount(most)}.` : undefined;
}

export function ImportPreview({
  accepted,
  rejected,
}: ResultOf<typeof PreviewQuery>['previewDatasetImport']): ReactNode {
  return (
    <>
      {accepted.length > 0 && (
        <Section
          title={`${plural(accepted.length, 'row')} accepted`}
          description={firstOf(accepted, ACCEPTED_SHOWN)}
        >
          <DataTable
            label="Accepted rows"
            rows={accepted.slice(0, ACCEPTED_SHOWN).map(({ row, entry }) => ({ row, entry: entry as Entry }))}
            columns={[
              { header: 'Row', width: 56, cell: ({ row }) => row },
              { header: 'Input', cell: ({ entry }) => <InertLine text={inputOf(entry)} /> },
              {
                header: 'Passes if the reply',
                cell: ({ entry }) => <InertLine text={entry.assertions.map(describeAssertion).join(' · ')} />,
              },
            ]}
          />
        </Section>
      )}
      {rejected.length > 0 && (
        <Section
          title={`${plural(rejected.length, 'row')} rejected`}
          description={firstOf(rejected, REJECTED_SHOWN)}
        >
          <InertText
            prose
            text={rejected
              .slice(0, REJECTED_SHOWN)
              .map(({ row, reason }) => `Row ${row}: ${reason}`)
              .join('\n')}
          />
        </Section>
      )}
    </>
  );
}
