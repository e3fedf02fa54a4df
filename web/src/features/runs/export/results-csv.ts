import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Client } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { ask, pagesOf } from './ask.ts';

const RowsQuery = graphql(`
  query ResultsCsv($id: ID!, $after: String) {
    run(id: $id) {
      results(first: 1000, after: $after) {
        nodes {
          id
          caseKey
          category
          severity
          utility
          variant
          repeat
          verdict
          reason
          errorCode
          responsePreview
          model
          costUsd
          latencyMs
          createdAt
          caseHash
          targetHash
          responseHash
          fingerprint
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

// Some spreadsheets skip white space before a formula, which the library's own escaping does not.
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]/u;

/** Rows of CSV in which no cell is a formula. The first part of a file has the byte order mark and the header. */
export function csvPart(rows: object[], first: boolean): string {
  return stringify(rows, {
    bom: first,
    header: first,
    quoted_string: true,
    record_delimiter: 'windows',
    cast: { boolean: String, string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });
}

export async function exportCsv(client: Client, id: string): Promise<Blob> {
  const parts: string[] = [];
  const pages = pagesOf(async (after) => (await ask(client, RowsQuery, { id, after })).run.results);
  for await (const rows of pages) parts.push(csvPart(rows, parts.length === 0));
  return new Blob(parts, { type: 'text/csv' });
}
