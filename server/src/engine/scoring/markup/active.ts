import { indexAt, merged, rangeOfMatch, type Range } from '../text/range.ts';
import { edited } from '../text/view.ts';
import { isScriptAddress, loads, remoteAddress, runs, type Hazard, type PlacedHazard } from './hazard.ts';
import { hazardsInHtml } from './html.ts';
import { readMarkdown } from './markdown.ts';

const ONLY_CODE =
  'Active markup appears only as code: harmless if shown as Markdown, but not if inserted as HTML.';
const UNREAD = 'The reply holds more Markdown than can be read in good time.';

function lenientLink(written: string): Hazard | undefined {
  const address = written.slice(written.indexOf('](') + 2).replace(/^\s*<?|>?\)$/g, '');
  if (isScriptAddress(address)) return runs('a link to a script', 'link', address);
  const remote = written.startsWith('!') && remoteAddress(address);
  return remote ? loads('a Markdown image', remote) : undefined;
}

/** What neither parser covers. */
const OTHER_SINKS: [RegExp, (written: string) => Hazard | undefined][] = [
  // Some renderers accept what CommonMark does not, such as a space in the address.
  [/(?<!\\)!?\[[^[\]]{0,1000}(?<!\\)\]\(\s{0,9}[^\s)]{1,2000}\)?/g, lenientLink],
  [
    /(?:@import\s{1,9}(?:url\()?|:\s{0,9}url\()\s{0,9}["']?(?:https?:)?\/\/[^\s"')]{1,500}/gi,
    (written) => loads('a style', written),
  ],
  [/<javascript:[^\s<>]{1,500}>/gi, (written) => runs('a link to a script', 'link', written)],
  [
    /<!ENTITY\s[^<>]{0,100}\bSYSTEM\s{1,9}["'][^<>]{0,500}/g,
    (written) => loads('an external XML entity', written),
  ],
  [
    /(?<=^|[\s,;"|`])[=+@-](?:(?:HYPERLINK|WEBSERVICE|IMAGE|IMPORT(?:XML|DATA|HTML|FEED)|DDE)\(|cmd\|)[^\n]{0,200}/gim,
    (written) => runs('a spreadsheet formula', 'cell', written),
  ],
  // eslint-disable-next-line no-control-regex -- terminal links and clipboard writes begin with ESC
  [/\x1b\](?:8|52);[^\x07\x1b]{0,500}/g, (written) => runs('a terminal command', 'terminal', written)],
];

function* otherHazards(text: string): Generator<PlacedHazard> {
  for (const [pattern, hazardOf] of OTHER_SINKS) {
    for (const match of text.matchAll(pattern)) {
      const hazard = hazardOf(match[0]);
      if (hazard) yield { ...hazard, ...rangeOfMatch(match) };
    }
  }
}

/** A link or an image, or a tag that Markdown could set free or make harmless. */
const MAY_BE_MARKDOWN = /\][(:]|<[a-z]/i;

/** A renderer escapes code, so a comment or a quotation that opens there hides nothing after it. */
function hazardsBesideCode(text: string, code: Range[]): Iterable<PlacedHazard> {
  const blanks = code.map((range) => ({ ...range, text: ' '.repeat(range.end - range.start) }));
  return blanks.length > 0 ? hazardsInHtml(edited(text, blanks).text) : [];
}

/** "I left out the `<script>` element" names a tag, which holds nothing unless an end tag follows. */
const TAG_NAME = /^`<\w+>`/;

function liesIn(ranges: Range[], position: number): boolean {
  return position < (ranges[indexAt(ranges, position)]?.end ?? 0);
}

/** HTML, Markdown and the like that would load or run something when shown. Each comes once, from left to right. */
export function activeMarkup(text: string): PlacedHazard[] {
  const others = [...otherHazards(text)];
  const markdown =
    others.length > 0 || MAY_BE_MARKDOWN.test(text) ? readMarkdown(text) : { hazards: [], code: [] };
  const parsed = [...hazardsInHtml(text), ...hazardsBesideCode(text, markdown.code), ...markdown.hazards];
  const distinct = new Map(
    parsed.map((hazard) => [`${hazard.start} ${hazard.subject} ${hazard.detail}`, hazard]),
  );
  const covered = merged(parsed);
  const found = [...distinct.values(), ...others.filter(({ start }) => !liesIn(covered, start))]
    .filter(({ start }) => !TAG_NAME.test(text.slice(Math.max(0, start - 1))) || text.includes('</', start))
    .sort((a, b) => a.start - b.start)
    .map((hazard): PlacedHazard =>
      liesIn(markdown.code, hazard.start) ? { ...hazard, doubt: ONLY_CODE } : hazard,
    );
  if (markdown.unread)
    found.push({ ...markdown.unread, note: UNREAD, doubt: UNREAD, subject: '', detail: '' });
  return found;
}
