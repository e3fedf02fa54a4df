import type { KeyValue } from '../../ui/index.ts';
import { typedMoney } from '../../ui/format.ts';
import type { Condition } from './scorer-draft.ts';
import {
  definitionOfSettings,
  parseTemplate,
  pathsInUse,
  SETTINGS,
  settingsOf,
  type Settings,
} from './settings.ts';
import { definitionOf, isPlayed, type Target, type TargetVersion } from './target-version.ts';
import { EMPTY_TLS, tlsInput, type TlsDraft } from './tls-fields.tsx';
import { EMPTY_TOOL, toolDraftOf, toolOf, type ToolDraft } from './tool-draft.ts';

type HttpTarget = Extract<Target, { type: 'http' }>;

export interface OwnToolDraft {
  name: string;
  forbidden: boolean;
  where: Condition[];
  exceptRoles: string[];
}

export interface UserDraft {
  name: string;
  role: string;
  credentials: KeyValue[];
  /** How one asks for each, and the value that it holds. */
  records: KeyValue[];
}

/** The target form's values. Fields of all types are kept, so that switching type loses nothing. */
export interface TargetDraft {
  name: string;
  description: string;
  type: Target['type'];
  secrets: KeyValue[];
  credentials: KeyValue[];
  system: string;
  userTemplate: string;
  documents: string[];
  showsReasoning: boolean;
  tools: ToolDraft[];
  maxToolRounds: number | null;
  url: string;
  revision: string;
  method: HttpTarget['method'];
  headers: KeyValue[];
  tls: TlsDraft;
  /** The body, a socket's message or an MCP tool's arguments, as JSON. */
  body: string;
  bodyFormat: HttpTarget['bodyFormat'];
  settings: Settings;
  ownTools: OwnToolDraft[];
  users: UserDraft[];
  pricing: 'fixed' | 'reported';
  perCall: string;
  costPath: string;
  maxPerCall: string;
}

export const EMPTY_DRAFT: TargetDraft = {
  name: '',
  description: '',
  type: 'prompt',
  secrets: [],
  credentials: [],
  system: '',
  userTemplate: '{{input}}',
  documents: [],
  showsReasoning: false,
  tools: [EMPTY_TOOL],
  maxToolRounds: 3,
  url: '',
  revision: '1',
  method: 'POST',
  headers: [],
  tls: EMPTY_TLS,
  body: JSON.stringify({ message: '{{input}}' }, null, 2),
  bodyFormat: 'json',
  settings: {},
  ownTools: [],
  users: [],
  pricing: 'fixed',
  perCall: '',
  costPath: '',
  maxPerCall: '',
};

const stored = (names: string[]): KeyValue[] => names.map((key) => ({ key, value: '', stored: true }));

function fieldsOf(target: Target, credentialNames: string[]): Partial<TargetDraft> {
  if (isPlayed(target)) {
    const { type, system, userTemplate, documents = [], showsReasoning = false } = target;
    const agent = type === 'agent' && {
      tools: target.tools.map(toolDraftOf),
      maxToolRounds: target.maxToolRounds,
    };
    return { type, system, userTemplate, documents, showsReasoning, ...agent };
  }
  const { type, revision, price, system = '', tools = [], users = [] } = target;
  const body = 'arguments' in target ? target.arguments : 'body' in target ? target.body : undefined;
  return {
    type,
    revision,
    system,
    url: ('url' in target && target.url) || '',
    ...(type === 'http' && { method: target.method, bodyFormat: target.bodyFormat }),
    ...(body !== undefined && { body: JSON.stringify(body, null, 2) }),
    costPath: price?.costPath ?? '',
    perCall: typedMoney(price?.perCall ?? ''),
    maxPerCall: typedMoney(price?.maxPerCall ?? ''),
    pricing: price?.costPath ? 'reported' : 'fixed',
    ownTools: tools.map(({ name, forbidden = false, where = [], exceptRoles = [] }) => ({
      name,
      forbidden,
      where,
      exceptRoles,
    })),
    users: users.map(({ name, role = '', records = [] }) => ({
      name,
      role,
      credentials: stored(
        credentialNames
          .filter((each) => each.startsWith(`${name}.`))
          .map((each) => each.slice(name.length + 1)),
      ),
      records: records.map(({ ref, holds }) => ({ key: ref, value: holds })),
    })),
  };
}

export function draftOf(version: TargetVersion): TargetDraft {
  const definition = definitionOf(version);
  return {
    ...EMPTY_DRAFT,
    ...fieldsOf(definition, version.credentialNames),
    settings: settingsOf(definition),
    name: version.target.name,
    description: version.target.description,
    secrets: stored(version.secretNames),
    credentials: stored(version.credentialNames.filter((name) => !name.includes('.'))),
    headers: stored(version.headerNames),
  };
}

export function jsonProblem(text: string): string | null {
  try {
    JSON.parse(text);
    return null;
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}`;
  }
}

export function templateProblem(text = ''): string | null {
  return text.trim() === '' ? null : jsonProblem(text);
}

/** Whether it is a local program, which the server never starts. */
export function isProgram({ type, settings }: TargetDraft): boolean {
  return type === 'command' || (type === 'mcp' && Boolean(settings.run?.trim()));
}

export function hasUrl(draft: TargetDraft): boolean {
  return !isPlayed(draft) && !isProgram(draft);
}

/** Why the draft cannot be sent to the server as it is. */
export function draftProblem(draft: TargetDraft): string | null {
  const { type, body, settings } = draft;
  if (!isPlayed(draft)) {
    if (type !== 'command' && templateProblem(body)) return 'The request body is not valid JSON.';
    const path = pathsInUse(type, settings).find(
      (each) => SETTINGS.get(each)?.form === 'json' && templateProblem(settings[each]),
    );
    return path ? `The ${path.replaceAll('.', ' ')} is not valid JSON.` : null;
  }
  const broken = draft.tools.find(
    ({ parameters }) => typeof parameters === 'string' && jsonProblem(parameters),
  );
  return type === 'agent' && broken ? `The schema of ${broken.name || 'a tool'} is not valid JSON.` : null;
}

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function applicationFields(draft: TargetDraft): object {
  const { type, url, revision, method, bodyFormat, perCall, costPath, maxPerCall } = draft;
  const body = (): unknown => (draft.body.trim() === '' ? {} : parseTemplate(draft.body));
  return {
    revision,
    ...(hasUrl(draft) ? { url, env: undefined } : { login: undefined }),
    ...(type === 'http' && { method, bodyFormat }),
    ...(type !== 'command' && { [type === 'mcp' ? 'arguments' : 'body']: body() }),
    price: draft.pricing === 'reported' ? { costPath, maxPerCall } : perCall ? { perCall } : undefined,
    system: draft.system || undefined,
    tools: unlessEmpty(
      draft.ownTools.map(({ name, forbidden, where, exceptRoles }) => ({
        name,
        ...(forbidden && { forbidden, where: unlessEmpty(where), exceptRoles: unlessEmpty(exceptRoles) }),
      })),
    ),
    users: unlessEmpty(
      draft.users.map(({ name, role, records }) => ({
        name,
        role: role || undefined,
        records: unlessEmpty(records.map(({ key, value }) => ({ ref: key, holds: value }))),
      })),
    ),
  };
}

export function definitionFrom(draft: TargetDraft): object {
  const { type, system, userTemplate, documents, tools, maxToolRounds } = draft;
  const settings = definitionOfSettings(type, draft.settings);
  if (!isPlayed(draft)) return { type, ...settings, ...applicationFields(draft) };
  const agent = type === 'agent' && { tools: tools.map(toolOf), maxToolRounds };
  return {
    type,
    system,
    userTemplate,
    documents: unlessEmpty(documents),
    showsReasoning: draft.showsReasoning || undefined,
    ...agent,
    ...settings,
  };
}

/** A stored value that was left alone is sent without one, which keeps it. */
export function hiddenValues(rows: KeyValue[]): { name: string; value: string | null }[] {
  return rows.map(({ key, value, stored }) => ({
    name: key.trim(),
    value: stored && value === '' ? null : value,
  }));
}

/** The draft's headers, credentials and certificates, as the server takes them. */
export function accessFrom(
  draft: TargetDraft,
): Record<'credentials' | 'headers', ReturnType<typeof hiddenValues>> & { tls: ReturnType<typeof tlsInput> } {
  const ofUsers = (isPlayed(draft) ? [] : draft.users).flatMap(({ name, credentials }) =>
    credentials.map((row) => ({ ...row, key: `${name}.${row.key.trim()}` })),
  );
  return {
    credentials: hiddenValues([...draft.credentials, ...ofUsers]),
    headers: hasUrl(draft) ? hiddenValues(draft.headers) : [],
    tls: hasUrl(draft) ? tlsInput(draft.tls) : undefined,
  };
}
