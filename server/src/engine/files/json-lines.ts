import { invalid } from '../../platform/errors.ts';
import { MAX_TABLE_ROWS } from './table.ts';
import { plainText } from './text.ts';

export interface JsonLine {
  line: number;
  text: string;
}

/** The lines of a JSON Lines file that are not blank, still unparsed. */
export function splitJsonLines(text: string): JsonLine[] {
  const lines = plainText(text).split('\n', MAX_TABLE_ROWS + 1);
  if (lines.length > MAX_TABLE_ROWS) {
    throw invalid('', `The file has more than ${MAX_TABLE_ROWS.toLocaleString('en')} lines. Split it.`);
  }
  return lines.flatMap((line, index) => (line.trim() ? [{ line: index + 1, text: line }] : []));
}

export function parseJsonLine({ line, text }: JsonLine): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw invalid(`line ${line}`, 'This is not valid JSON. Each line must hold one whole JSON value.');
  }
}
