import { memoized } from '../scoring/text/memo.ts';
import { merged, type Range } from '../scoring/text/range.ts';
import { edited } from '../scoring/text/view.ts';
import { CREDENTIAL_RULES } from './credentials.ts';
import { PERSONAL_DATA_RULES } from './personal-data.ts';
import { findByRule, REPLACED, type Rule } from './rule.ts';

/** Redacted text is hashed, so any change to what the rules replace needs a new version. */
export const REDACTION_VERSION = 1;

const RULES: Rule[] = [...CREDENTIAL_RULES, ...PERSONAL_DATA_RULES];
const MARKER = /\[redacted:[a-z_]{1,20}\]/g;

/** A replacement changes what stands next to its neighbours, which can bring another value to light. */
const MAX_PASSES = 8;

export interface Change extends Range {
  rule: string;
}

/** What the rules would replace, as sorted places in the original text. */
export function redactions(text: string): readonly (Change & { text: string })[] {
  return text.length > MAX_REMEMBERED ? findRedactions(text) : remembered(text);
}

// A system prompt and a check's note come back with every execution.
const MAX_REMEMBERED = 16_000;
const remembered = memoized(256, findRedactions);

function findRedactions(text: string): (Change & { text: string })[] {
  let rest = text.replace(MARKER, (marker) => REPLACED.repeat(marker.length));
  let changes: Change[] = [];
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = RULES.flatMap((rule) =>
      findByRule(rule, rest)
        .filter(({ start, end }) => !rule.isFictional?.(rest.slice(start, end)))
        .map((range) => ({ rule: rule.name, ...range })),
    );
    if (found.length === 0) break;
    changes = merged([...changes, ...found]);
    const blanks = changes.map(({ start, end }) => ({ start, end, text: REPLACED.repeat(end - start) }));
    rest = edited(rest, blanks).text;
  }
  return changes.map((change) => ({ ...change, text: `[redacted:${change.rule}]` }));
}

/** Replaces credentials and personal data with `[redacted:RULE]`. `changes` are places in the redacted text. */
export function redact(text: string): { text: string; changes: Change[] } {
  const edits = [...redactions(text)];
  const result = edited(text, edits);
  return { text: result.text, changes: edits.map((edit) => ({ rule: edit.rule, ...result.target(edit) })) };
}
