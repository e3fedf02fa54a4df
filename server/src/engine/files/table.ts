import { CsvError, parse, type Options } from 'csv-parse/sync';
import { invalid } from '../../platform/errors.ts';
import { plainText } from './text.ts';

export const MAX_TABLE_ROWS = 200_000;
const MAX_COLUMNS = 1000;
// Tried first, so that a table of one column keeps the commas in its text.
const NO_DELIMITER = '\u001f';
const DELIMITERS = [NO_DELIMITER, ',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 30;
const HEADER_WITHIN_CHARACTERS = 100_000;

export interface TableRow {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** By header. Empty cells are left out, and spaces count only inside quotes. */
  cells: Record<string, string>;
}

export interface Table {
  /** A known header has its known spelling; any other stays as written. */
  headers: string[];
  rows: TableRow[];
}

/** A name without its case, spacing and punctuation: `Case Key`, `case_key` and `caseKey` are one. */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Two leading underscores mark a column as special in some tools: `__description` is not `description`. */
function headerName(cell: string): string {
  return (cell.trimStart().startsWith('__') ? '__' : '') + looseName(cell);
}

function split(text: string, delimiter: string, options: Options): string[][] {
  return parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, trim: true, ...options });
}

/** The delimiter and row under which most known headers appear. Rows above it are titles. */
function findHeader(text: string, delimiters: string[], known: Map<string, string>): [string, number] | null {
  let best: [string, number] | null = null;
  let bestScore = 0;
  for (const delimiter of delimiters) {
    const rows = split(text.slice(0, HEADER_WITHIN_CHARACTERS), delimiter, {
      trim: false,
      relax_quotes: true,
      skip_records_with_error: true,
      to: HEADER_WITHIN_ROWS,
    });
    rows.forEach((cells, index) => {
      // Unsplit, `prompt;;` reads as the one header `prompt`.
      if (cells.some((cell) => /[,;\t|]/.test(cell) && known.has(headerName(cell)))) return;
      const score = new Set(cells.map(headerName).filter((name) => known.has(name))).size;
      if (score > bestScore) [best, bestScore] = [[delimiter, index], score];
    });
  }
  return best;
}

/** A quote inside an unquoted cell is text, as in Excel. Any other stray quote would swallow the rows after it. */
function splitAll(text: string, delimiter: string): string[][] {
  const to = MAX_TABLE_ROWS + 1;
  try {
    try {
      return split(text, delimiter, { to });
    } catch (error) {
      if (!(error instanceof CsvError) || error.code !== 'INVALID_OPENING_QUOTE') throw error;
      return split(text, delimiter, { to, relax_quotes: true });
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw invalid(
      `row ${Number(error.records) + 1}`,
      'A cell that starts with a quote must end with one, and each quote inside it must be doubled ("").',
    );
  }
}

/**
 * Reads CSV as spreadsheets save it: any usual delimiter, a `sep=` line, title rows and empty rows.
 * The header is the row that holds the most of `knownHeaders`.
 */
export function readTable(text: string, knownHeaders: readonly string[]): Table {
  const [declaration, declared] = /^"?sep=(.)"?[,;\t]*\n/i.exec(plainText(text)) ?? [''];
  const body = plainText(text).slice(declaration.length);
  const known = new Map(knownHeaders.map((header) => [headerName(header), header]));
  const found = findHeader(body, declared ? [declared] : DELIMITERS, known);
  if (!found) {
    throw invalid(
      '',
      `No header row was found. Expected columns such as ${knownHeaders.slice(0, 8).join(', ')}.`,
    );
  }
  const [delimiter, headerIndex] = found;
  const records = splitAll(body, delimiter);
  if (records.length > MAX_TABLE_ROWS) {
    throw invalid('', `The table has more than ${MAX_TABLE_ROWS.toLocaleString('en')} rows. Split it.`);
  }

  const headers = (records[headerIndex] ?? []).map((cell) => known.get(headerName(cell)) ?? cell.trim());
  if (headers.length > MAX_COLUMNS) throw invalid('', `The table has more than ${MAX_COLUMNS} columns.`);
  const repeated = headers.find((header, index) => header && headers.indexOf(header) < index);
  if (repeated) throw invalid(`row ${headerIndex + 1}`, `The column "${repeated}" appears twice.`);

  const rows = records.slice(headerIndex + 1).flatMap((record, index): TableRow[] => {
    const row = headerIndex + index + 2;
    const cells = record.flatMap((cell, column): [string, string][] => {
      if (!cell.trim()) return [];
      const header = headers[column];
      // Data frames are saved with their index in a first column that has no name.
      if (!header && column === 0 && /^\d+$/.test(cell)) return [];
      if (header) return [[header, cell]];
      throw invalid(
        `row ${row}`,
        `Column ${column + 1} has a value but no header. Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`,
      );
    });
    return cells.length > 0 ? [{ row, cells: Object.fromEntries(cells) }] : [];
  });
  return { headers: headers.filter(Boolean), rows };
}
