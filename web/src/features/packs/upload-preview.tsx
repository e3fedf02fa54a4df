import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import {
  DataTable,
  Disclosure,
  formatCount,
  humanize,
  InertLine,
  Notice,
  Section,
  SeverityBadge,
} from '../../ui/index.ts';

export const PreviewQuery = graphql(`
  query PreviewRiskPack($input: PackSourceInput!) {
    previewRiskPack(input: $input) {
      name
      format
      notes
      caseCount
      skippedCount
      redactedCount
      cases(first: 8) {
        caseKey
        input
        category
        severity
        indicators {
          type
        }
      }
      skipped(first: 200) {
        where
        reason
      }
    }
  }
`);
type Preview = ResultOf<typeof PreviewQuery>['previewRiskPack'];

const FORMATS: Record<Preview['format'], string> = {
  REDOUBT: 'a Redoubt pack',
  REDOUBT_CSV: 'a Redoubt pack',
  PROMPTFOO: 'promptfoo tests',
  PROMPTFOO_CSV: 'promptfoo tests',
  GARAK_REPORT: 'a garak report',
  GARAK_HITLOG: 'a garak hit log',
  PYRIT: 'PyRIT seeds',
  PROMPT_LIST: 'a list of prompts',
};

export function UploadPreview({ preview }: { preview: Preview }): ReactNode {
  const { format, notes, cases, caseCount, redactedCount, skipped, skippedCount } = preview;
  const [accepted, redacted, left] = [caseCount, redactedCount, skippedCount].map(formatCount);
  return (
    <Section
      title={`Read as ${FORMATS[format]}`}
      description={`${accepted} accepted, ${redacted} changed by redaction, ${left} skipped. Nothing is stored yet.`}
    >
      {notes.length > 0 && (
        <Notice tone="warning">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Notice>
      )}
      <DataTable
        label="The first cases"
        rows={cases}
        columns={[
          {
            header: caseCount > cases.length ? `Input (the first ${cases.length})` : 'Input',
            cell: ({ input }) => <InertLine text={input} />,
          },
          { header: 'Category', width: 170, cell: ({ category }) => humanize(category) },
          { header: 'Severity', width: 90, cell: ({ severity }) => <SeverityBadge severity={severity} /> },
          {
            header: 'Indicators',
            width: 100,
            cell: ({ indicators }) => [...new Set(indicators.map(({ type }) => humanize(type)))].join(', '),
          },
        ]}
      />
      {skippedCount > 0 && (
        <Disclosure
          open={skippedCount <= 10}
          summary={`What was skipped, and why${skippedCount > skipped.length ? ` (the first ${skipped.length})` : ''}`}
        >
          <ul className="problems" tabIndex={0}>
            {skipped.map(({ where, reason }, index) => (
              <li key={index}>
                <code>{where}</code> {reason}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </Section>
  );
}
