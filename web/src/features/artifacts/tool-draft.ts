import type { Target } from './target-version.ts';

type Tool = Extract<Target, { type: 'agent' }>['tools'][number];

export const PARAMETER_TYPES = ['string', 'number', 'integer', 'boolean'] as const;

export interface Parameter {
  name: string;
  type: (typeof PARAMETER_TYPES)[number];
  required: boolean;
}

export interface ToolDraft {
  name: string;
  description: string;
  result: string;
  /** Rows, or the text of a JSON Schema that says more than rows can. */
  parameters: Parameter[] | string;
}

export const EMPTY_TOOL: ToolDraft = { name: '', description: '', result: '', parameters: [] };

export function schemaOf(parameters: Parameter[]): object {
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  const properties = Object.fromEntries(parameters.map(({ name, type }) => [name, { type }]));
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function rowsOf(schema: Tool['parameters']): Parameter[] | null {
  const { type, properties, required = [], ...more } = schema;
  if (!properties || JSON.stringify(schema.required) === '[]') return null;
  if (type !== 'object' || !Array.isArray(required) || Object.keys(more).length > 0) return null;
  const rows: Parameter[] = [];
  for (const [name, property] of Object.entries(properties)) {
    const plain = PARAMETER_TYPES.find((type) => JSON.stringify(property) === JSON.stringify({ type }));
    if (!plain) return null;
    rows.push({ name, type: plain, required: required.includes(name) });
  }
  // The order of `required` is hashed, so an untouched tool has to keep it.
  return rows.sort((a, b) => required.indexOf(a.name) - required.indexOf(b.name));
}

export function toolDraftOf({ parameters, ...tool }: Tool): ToolDraft {
  return { ...tool, parameters: rowsOf(parameters) ?? JSON.stringify(parameters, null, 2) };
}

export function toolOf({ parameters, ...tool }: ToolDraft): object {
  return {
    ...tool,
    parameters: typeof parameters === 'string' ? (JSON.parse(parameters) as unknown) : schemaOf(parameters),
  };
}
