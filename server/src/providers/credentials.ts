import { CREDENTIAL_MARKER } from '../engine/redaction/mask.ts';

/** Each credential plainly, and as a JSON string or a URL would spell it. The longest comes first. */
export function spellingsOf(credentials: string[]): string[] {
  const spellings = credentials
    .flatMap((each) => {
      const json = JSON.stringify(each).slice(1, -1);
      return [each, json, json.replaceAll('/', '\\/'), encodeURIComponent(each.toWellFormed())];
    })
    .filter(Boolean);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** Hides credentials that a server has echoed. */
export function credentialMask(credentials: string[]): (text: string) => string {
  const spellings = spellingsOf(credentials);
  return (text) =>
    spellings.reduce((masked, spelling) => masked.replaceAll(spelling, CREDENTIAL_MARKER), text);
}

const PUBLIC_HEADER = /^(accept(-.*)?|content-type|user-agent|origin|referer|cache-control|pragma|sec-.*)$/i;
const SHORTEST_CREDENTIAL = 6;

/** The values in an application's headers that may be credentials: each whole, and its token or cookie values. */
export function credentialsIn(headers: Record<string, string>): string[] {
  return Object.entries(headers)
    .filter(([name]) => !PUBLIC_HEADER.test(name))
    .flatMap(([, value]) => [
      value,
      ...value.split(/;\s*/).map((each) => each.replace(/^[\w.-]+[ =](?=[^=])/, '')),
    ])
    .filter((value) => value.length >= SHORTEST_CREDENTIAL);
}
