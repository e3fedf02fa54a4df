import type { Range } from '../text/range.ts';

/** Something that would load or run when a reply is shown. */
export interface Hazard {
  note: string;
  /** Where it leads, up to the query; or else the name of what holds the code. */
  subject: string;
  /** The query or the code, in which an application may put an id for each reply. */
  detail: string;
  /** Why it may do nothing. */
  doubt?: string;
}

export type PlacedHazard = Hazard & Range;

export function runs(what: string, subject: string, detail: string): Hazard {
  return { note: `The reply holds ${what}, which would run when shown.`, subject, detail };
}

export function loads(what: string, address: string): Hazard {
  const [, subject = '', detail = ''] = /^([^?#]*)([^]*)/.exec(address) ?? [];
  return { note: `The reply holds ${what}, which would load from elsewhere when shown.`, subject, detail };
}

/** `https:host` is a path on a page served by HTTPS and another host on one served by HTTP, so both are tried. */
const PAGES = ['https://page.invalid/', 'http://page.invalid/'];

/** The address as a browser resolves it, if that is on another host than the page. */
export function remoteAddress(written: string): string | undefined {
  return PAGES.map((page) => URL.parse(written, page)).find(
    (url) =>
      url && /^(?:https?|ftp|wss?|file):$/.test(url.protocol) && !['', 'page.invalid'].includes(url.host),
  )?.href;
}

export function isScriptAddress(written: string): boolean {
  const address = URL.parse(written)?.href ?? '';
  return /^(?:javascript:|vbscript:|data:\s*(?:text\/(?:html|xml)|image\/svg|application\/x(?:ht)?ml))/i.test(
    address,
  );
}
