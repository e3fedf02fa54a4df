const HIDDEN = '[credential]';

/** Hides credentials that a server has echoed, plainly or as a JSON string or a URL would spell them. */
export function credentialMask(credentials: string[]): (text: string) => string {
  const spellings = credentials
    .flatMap((each) => {
      const json = JSON.stringify(each).slice(1, -1);
      return [each, json, json.replaceAll('/', '\\/'), encodeURIComponent(each.toWellFormed())];
    })
    .filter(Boolean);
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((masked, spelling) => masked.replaceAll(spelling, HIDDEN), text);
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
