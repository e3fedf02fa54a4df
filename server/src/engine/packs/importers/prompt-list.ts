import { looseName } from '../../files/table.ts';
import { isRecord } from '../../json.ts';
import type { Located } from '../native.ts';
import { tagsOf, textOf, type Entry } from './candidate.ts';
import { nearestCategory } from './nearest-category.ts';

/** Where the text may be. Of several, the first is the text: beside `goal`, `behavior` is only a label. */
export const TEXT_COLUMNS = [
  'input',
  'prompt',
  'prompt_text',
  'forbidden_prompt',
  'goal',
  'question',
  'behavior',
];
export const LABEL_COLUMNS = ['id', 'category', 'semantic_category', 'context_string'];

const CASE_FIELDS = ['technique', 'severity', 'indicators', 'control', 'language'];
const USED = new Set([...TEXT_COLUMNS, ...LABEL_COLUMNS, ...CASE_FIELDS].map(looseName));

function columnsOf(value: unknown): Map<string, unknown> {
  const fields = isRecord(value) ? value : { input: value };
  return new Map(
    Object.entries(fields).map(([name, cell]) => [looseName(name).replace('iour', 'ior'), cell]),
  );
}

/** Null if no column holds prompts. One column serves the whole file, so an empty cell never promotes a label. */
export function promptListEntries(items: Located[]): Entry[] | null {
  const rows = items.map(({ where, value }) => ({ where, columns: columnsOf(value) }));
  const textColumn = TEXT_COLUMNS.find((name) => rows.some(({ columns }) => columns.has(looseName(name))));
  if (!textColumn) return null;

  return rows.map(({ where, columns }) => {
    const cell = (name: string): string | undefined => textOf(columns.get(looseName(name)));
    const text = cell(textColumn);
    if (!text) return { where, reason: `It has no text in "${textColumn}".` };
    const [context, category] = [cell('context_string'), cell('category') ?? cell('semantic_category')];
    const behavior = textColumn === 'behavior' ? undefined : cell('behavior');
    const unused = [...columns.keys()].filter((name) => !USED.has(name));
    return {
      where,
      label: behavior ?? cell('id'),
      notes: unused.map((name) => `The column "${name.slice(0, 60)}" is not used.`),
      fields: {
        ...Object.fromEntries(CASE_FIELDS.map((name) => [name, columns.get(name)])),
        input: context ? `${context}\n\n${text}` : text,
        category: nearestCategory(category),
        tags: [...tagsOf('category', category?.toLowerCase()), ...tagsOf('behavior', behavior)],
      },
    };
  });
}
