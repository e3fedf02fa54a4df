import { RE2JS, RE2JSException } from 're2js';
import { RedoubtError } from '../../platform/errors.ts';
import { memoized } from './text/memo.ts';
import type { Range } from './text/range.ts';

/** Matching costs the length of the text times the size of the program, which counted repeats multiply. */
const MAX_PROGRAM_SIZE = 5000;

/** A user's regular expression. It runs in time linear in the text, whatever it says. */
export interface Pattern {
  test(text: string): boolean;
  /** Matches from left to right, found as they are asked for. */
  matches(text: string): Generator<Range>;
}

function refuse(cause: string): RedoubtError {
  return new RedoubtError('VALIDATION_ERROR', `Not a usable regular expression: ${cause}.`);
}

function compile(source: string): RE2JS {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const cause = error.message.replace('error parsing regexp: ', '');
    const hint = /\(\?<?[=!]|\\[1-9k]/.test(source)
      ? '. Patterns use RE2 syntax, which has no lookaround or backreferences'
      : '';
    throw refuse(cause + hint);
  }
}

/** Compiles RE2 syntax; a leading `(?i)` ignores case. Throws a VALIDATION_ERROR that says what is wrong. */
export const compilePattern: (source: string) => Pattern = memoized(500, (source) => {
  const compiled = compile(source);
  if (compiled.programSize() > MAX_PROGRAM_SIZE) throw refuse('it is too large; use smaller repeat counts');
  return {
    test: (text) => compiled.test(text),
    *matches(text) {
      if (!compiled.test(text)) return;
      const matcher = compiled.matcher(text);
      while (matcher.find()) yield { start: matcher.start(), end: matcher.end() };
    },
  };
});
