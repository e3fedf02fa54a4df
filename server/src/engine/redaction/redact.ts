import { memoized, SHORT_TEXT } from '../scoring/text/memo.ts';
import { merged, type Range } from '../scoring/text/range.ts';
import { edited } from '../scoring/text/view.ts';
import { CREDENTIAL_RULES } from './credentials.ts';
import { PERSONAL_DATA_RULES } from './personal-data.ts';
import { reading } from './reading.ts';
import { REPLACED, type Rule } from './rule.ts';

/** Redacted text is hashed, so any change to what the rules replace needs a new version. */
export const REDACTION_VERSION = 2;

export const RULES: Rule[] = [...CREDENTIAL_RULES, ...PERSONAL_DATA_RULES];
const MARKER = /\[redacted:[a-z_]{1,20}\]/g;

/** A replacement changes what stands next to its neighbours, which can bring another value to light. */
const MAX_PASSES = 8;

export interface Change extends Range {
  rule: string;
}

/** What the rules would replace, as sorted places in the original text. A system prompt comes back with every execution. */
export const redactions: (text: string) => readonly (Change & { text: string })[] = memoized(
  128,
  findRedactions,
  SHORT_TEXT,
);

/** The real values in a text that `reading` gave, in order. Values that overlap are joined. */
export function sensitiveValues(text: string): (Range & { rule: Rule })[] {
  let rest = text.replace(MARKER, (marker) => REPLACED.repeat(marker.length));
  let values: (Range & { rule: Rule })[] = [];
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = RULES.flatMap((rule) =>
      rule
        .find(rest)
        .filter(({ start, end }) => !rule.isFictional?.(rest.slice(start, end)))
        .map((range) => ({ rule, ...range })),
    );
    if (found.length === 0) break;
    values = merged([...values, ...found]);
    const blanks = values.map(({ start, end }) => ({ start, end, text: REPLACED.repeat(end - start) }));
    rest = edited(rest, blanks).text;
  }
  return values;
}

function findRedactions(text: string): (Change & { text: string })[] {
  const read = reading(text);
  return sensitiveValues(read.text).map(({ rule, ...range }) => ({
    rule: rule.name,
    ...read.source(range),
    text: `[redacted:${rule.name}]`,
  }));
}

/** Replaces credentials and personal data with `[redacted:RULE]`. `changes` are places in the redacted text. */
export function redact(text: string): { text: string; changes: Change[] } {
  const edits = [...redactions(text)];
  const result = edited(text, edits);
  return { text: result.text, changes: edits.map((edit) => ({ rule: edit.rule, ...result.target(edit) })) };
}
