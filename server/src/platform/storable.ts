/*
 * An attack or a reply may hold NUL or a lone surrogate, and could then not be stored or hashed as it is.
 * Each is written as U+FDD0 (a noncharacter) and four hex digits, as is U+FDD0 itself, so the mapping is reversible.
 */
const MARK = '\uFDD0';
const UNSTORABLE = /[\0\uFDD0\p{Surrogate}]/gu;
const ESCAPED = /\uFDD0([0-9a-f]{4})/g;

function escapeText(text: string): string {
  if (text.isWellFormed() && !text.includes('\0') && !text.includes(MARK)) return text;
  return text.replace(UNSTORABLE, (unit) => MARK + unit.charCodeAt(0).toString(16).padStart(4, '0'));
}

function restoreText(text: string): string {
  if (!text.includes(MARK)) return text;
  return text.replace(ESCAPED, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Nearly every value has nothing to change, and is given back as it is. */
function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === 'string') return map(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => mapStrings(item, map));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  if (typeof value !== 'object' || value === null) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return value;
  const record = value as Record<string, unknown>;
  const keys = Object.keys(record);
  const items = keys.map((key) => mapStrings(record[key], map));
  if (keys.every((key, at) => items[at] === record[key] && map(key) === key)) return value;
  return Object.fromEntries(keys.map((key, at) => [map(key), items[at]]));
}

export function toStorable<T>(value: T): T {
  return mapStrings(value, escapeText) as T;
}

export function fromStorable<T>(value: T): T {
  return mapStrings(value, restoreText) as T;
}

// JSON.stringify spells NUL and lone surrogates as escapes. An escaped backslash is matched only to step over it.
const UNSTORABLE_IN_JSON = /\\\\|\\u(0000|d[89a-f][0-9a-f]{2})|\uFDD0/g;

/** JSON text for a `::jsonb` parameter of a raw query. */
export function storableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSTORABLE_IN_JSON, (match, hex?: string) =>
    match === '\\\\' ? match : `\\ufdd0${hex ?? 'fdd0'}`,
  );
}
