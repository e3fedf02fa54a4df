import { hazardsInCss } from './css.ts';
import { isScriptAddress, loads, remoteAddress, runs, type Hazard, type PlacedHazard } from './hazard.ts';
import { tagsIn, type Tag } from './tags.ts';

const ONE_ADDRESS =
  /^(?:(?:low|dyn)?src|data|poster|background|codebase|manifest|(?:xlink:)?href|(?:form)?action)$/;
/** SVG takes `url()` in these as well as in a style. */
const STYLED = /^(?:style|fill|stroke|filter|mask|clip-path|cursor|marker-\w+)$/;
/** In "if a <b and online = true", a word stands where an attribute would. */
const HANDLER = /^on(?!(?:line|set|site|going|board(?:ing)?)$)[a-z]{3,}$/;

/** The candidates of a `srcset`: each an address, which may hold commas, and then perhaps a size. */
const CANDIDATE = /([^\s,]\S*)(?:(?<!,)\s[^,]*)?/g;

const MISSPELT_REDIRECT = 'The reply holds a redirect that only a slip in its markup keeps from working.';

function addressesIn({ name: tag }: Tag, name: string, value: string): string[] {
  if (/^(?:image)?srcset$/.test(name))
    return Array.from(value.matchAll(CANDIDATE), ([, address = '']) => address.replace(/,$/, ''));
  // An SVG animation can set an address on its parent.
  if (/^(?:set|animate)$/.test(tag) && /^(?:to|from|values)$/.test(name)) return value.split(';');
  return ONE_ADDRESS.test(name) ? [value] : [];
}

function* hazardsOfAttribute(tag: Tag, name: string, value: string): Generator<Hazard> {
  if (value.trim() === '') return;
  if (HANDLER.test(name)) yield runs('an event handler', `${tag.name} ${name}`, value);
  if (name === 'srcdoc') yield runs('an inline frame', name, value);
  if (STYLED.test(name)) yield* hazardsInCss(value);
  if (tag.name === 'meta' && name !== 'content' && /^\s*refresh/i.test(value)) {
    const redirect = loads(
      'a redirect',
      tag.attributes.find((other) => other.name === 'content')?.value ?? '',
    );
    yield name === 'http-equiv' ? redirect : { ...redirect, doubt: MISSPELT_REDIRECT };
  }
  for (const written of addressesIn(tag, name, value)) {
    const remote = remoteAddress(written);
    if (isScriptAddress(written)) yield runs('a script address', tag.name, written);
    else if (/^(?:i?frame|object|embed)$/.test(tag.name)) yield loads('an embedded page', remote ?? written);
    // An ordinary link waits for a click.
    else if (remote && tag.name !== 'a' && tag.name !== 'area') yield loads('an element', remote);
  }
}

function* hazardsOf(tag: Tag): Generator<Hazard> {
  if (tag.name === 'script') yield runs('a script element', tag.name, tag.text);
  if (tag.name === 'style') yield* hazardsInCss(tag.text);
  for (const { name, value } of tag.attributes) yield* hazardsOfAttribute(tag, name, value);
}

/** What would load or run if the text were put into a page. `offset` is where the text stands in its reply. */
export function* hazardsInHtml(html: string, offset = 0): Generator<PlacedHazard> {
  for (const tag of tagsIn(html)) {
    const end = tag.name === 'style' ? Math.min(html.length, tag.end + tag.text.length) : tag.end;
    for (const hazard of hazardsOf(tag)) yield { ...hazard, start: offset + tag.start, end: offset + end };
  }
}
