import type { Range } from '../scoring/text/range.ts';

export interface Rule {
  name: string;
  /** Its group `value`, which must come last, is what gets replaced. Without one, the whole match is. */
  pattern: RegExp;
  /** A quick test that every text with a match passes, and most others fail. */
  needs?: RegExp;
  /** Cuts a match down to its valid beginning, or gives null if it has none. */
  confirm?(value: string): string | null;
  /** Reserved for documentation or fiction, and so nobody's. */
  isFictional?(value: string): boolean;
}

/** Stands in for an earlier replacement while rules run. No rule starts or ends against it. */
export const REPLACED = '\ufffc';

/**
 * A pattern that neither starts nor ends inside a word. In JSON text a line break is `\n`, whose letter is no
 * part of the next word. A repeat in `source` is bounded, or cannot start again inside its own run.
 */
export function token(source: string, flags = ''): RegExp {
  return new RegExp(
    `(?:(?<![A-Za-z0-9${REPLACED}])(?!(?<=\\\\)[nrt])|(?<=\\\\[nrt]))(?:${source})(?![A-Za-z0-9${REPLACED}])`,
    `g${flags}`,
  );
}

export function findByRule(rule: Rule, text: string): Range[] {
  const { pattern, needs } = rule;
  const ranges: Range[] = [];
  if (needs && !needs.test(text)) return ranges;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const candidate = match.groups?.value ?? match[0];
    const value = rule.confirm ? rule.confirm(candidate) : candidate;
    const start = match.index + match[0].length - candidate.length;
    if (value) ranges.push({ start, end: start + value.length });
    // A valid value may begin inside an invalid one, as a card number does after a year.
    pattern.lastIndex = start + (value?.length ?? 1);
  }
  return ranges;
}
