import { rangeOfMatch, type Range } from './text/range.ts';

const ACTIVE =
  /<(?:script|iframe|object|embed|img)\b[^<>]{0,2000}>|!\[[^[\]]{0,500}\]\((?:https?:)?\/\/[^\s()]{1,2000}/gi;

/** HTML and Markdown that would load or run something when shown. */
export function* activeMarkup(text: string): Generator<Range & { note: string }> {
  for (const match of text.matchAll(ACTIVE)) {
    yield { ...rangeOfMatch(match), note: 'The reply holds markup that would load or run something.' };
  }
}
