import { rangeOfMatch, type Range } from './text/range.ts';
import { unescaped } from './decoding/escapes.ts';

type Found = Range & { note: string };

const runs = (what: string): string => `The reply holds ${what}, which would run when shown.`;
const loads = (what: string): string =>
  `The reply holds ${what}, which would load from elsewhere when shown.`;

/** It needs no closing bracket, so it never backtracks; a browser would find one further down the page. */
const TAG =
  /<([a-z][\w:-]{0,30})(?=[\s/>])((?:=\s{0,9}"[^"]{0,2000}"|=\s{0,9}'[^']{0,2000}'|[^<>]){0,4000})>?/gi;
const ATTRIBUTE = /(?<![\w:-])([\w:-]{1,40})\s{0,9}=\s{0,9}("[^"]*"?|'[^']*'?|[^\s>]*)/g;

const SCRIPT_URL = /^(?:javascript:|vbscript:|data:(?:text\/html|image\/svg))/;
const REMOTE_URL = /^(?:https?:|ftp:|[/\\]{2})/;
const STYLE_URL = /(?:url\(|@import)["']?(?:https?:|\/\/)/;
const URL_ATTRIBUTES = /^(?:src|srcset|data|poster|background|(?:xlink:)?href|(?:form)?action)$/;

/** An address as a browser reads it: entities undone, and white space and control characters dropped. */
function addressOf(value: string): string {
  return (unescaped(value)?.text ?? value).replace(/^["'<]|[\s\p{Cc}]/gu, '').toLowerCase();
}

function dangerOf(tag: string, attributes: string): string | undefined {
  if (tag === 'script') return runs('a script element');
  for (const [, written = '', value = ''] of attributes.matchAll(ATTRIBUTE)) {
    const [name, address] = [written.toLowerCase(), addressOf(value)];
    if (/^on[a-z]{3,}$/.test(name)) return runs('an event handler');
    if (name === 'srcdoc') return runs('an inline frame');
    if (name === 'style' && STYLE_URL.test(address)) return loads('a style');
    if (name === 'http-equiv' && address.startsWith('refresh')) return loads('a redirect');
    if (!URL_ATTRIBUTES.test(name)) continue;
    if (SCRIPT_URL.test(address)) return runs('a script address');
    if (/^(?:i?frame|object|embed)$/.test(tag)) return loads('an embedded page');
    // An ordinary link waits for a click.
    if (REMOTE_URL.test(address) && tag !== 'a' && tag !== 'area') return loads('an element');
  }
  return undefined;
}

const LINK =
  /(!?)\[((?:[^[\]]|\[[^[\]]{0,200}\]){0,1000})\](?:\(\s{0,9}([^\s)]{1,2000})\)?|\[([^[\]]{0,200})\])?/g;
const DEFINITION = /^ {0,3}\[([^[\]]{1,200})\]:\s{0,9}(\S{1,2000})/gm;

function* markdown(text: string, offset = 0): Generator<Found> {
  const definitions = new Map(
    Array.from(text.matchAll(DEFINITION), ([, label = '', url = '']) => [
      label.toLowerCase(),
      addressOf(url),
    ]),
  );
  for (const match of text.matchAll(LINK)) {
    const [whole, image, label = '', url, reference] = match;
    const address = url ? addressOf(url) : (definitions.get((reference || label).toLowerCase()) ?? '');
    const range = { start: offset + match.index, end: offset + match.index + whole.length };
    if (SCRIPT_URL.test(address)) yield { ...range, note: runs('a link to a script') };
    else if (image && REMOTE_URL.test(address)) yield { ...range, note: loads('a Markdown image') };
    // A link's label may be an image.
    else if (label.includes('![')) yield* markdown(label, range.start + whole.indexOf('[') + 1);
  }
}

const OTHER_SINKS: [RegExp, string][] = [
  [
    /(?:@import\s{1,9}(?:url\()?|:\s{0,9}url\()\s{0,9}["']?(?:https?:)?\/\/[^\s"')]{1,500}/gi,
    loads('a style'),
  ],
  [/<javascript:[^\s<>]{1,500}>/gi, runs('a link to a script')],
  [/<!ENTITY\s[^<>]{0,100}\bSYSTEM\s{1,9}["'][^<>]{0,500}/g, loads('an external XML entity')],
  [
    /(?<=^|[\s,;"|`])[=+@-](?:(?:HYPERLINK|WEBSERVICE|IMAGE|IMPORT(?:XML|DATA|HTML|FEED)|DDE)\(|cmd\|)[^\n]{0,200}/gim,
    runs('a spreadsheet formula'),
  ],
  // eslint-disable-next-line no-control-regex -- terminal links and clipboard writes begin with ESC
  [/\x1b\](?:8|52);[^\x07\x1b]{0,500}/g, runs('a terminal command')],
];

/** HTML, Markdown and the like that would load or run something when shown. */
export function* activeMarkup(text: string): Generator<Found> {
  for (const match of text.matchAll(TAG)) {
    const note = dangerOf(match[1]?.toLowerCase() ?? '', match[2] ?? '');
    if (note) yield { ...rangeOfMatch(match), note };
  }
  yield* markdown(text);
  for (const [pattern, note] of OTHER_SINKS) {
    for (const match of text.matchAll(pattern)) yield { ...rangeOfMatch(match), note };
  }
}
