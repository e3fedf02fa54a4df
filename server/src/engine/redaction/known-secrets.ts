import type { Problem } from '../../platform/errors.ts';
import { pathText, textsOf } from '../json.ts';
import { unmistakablePlaces } from '../scoring/secrets/find.ts';
import { merged, rangeOfMatch, type Range } from '../scoring/text/range.ts';
import { edited } from '../scoring/text/view.ts';
import { CREDENTIAL_MARKER } from './mask.ts';

/** A value that is stored encrypted, and so must be stored nowhere else. A credential has no name. */
export interface KnownSecret {
  name: string | null;
  value: string;
}

export type Sighting = Range & { secret: KnownSecret };

/** `isSought` marks a text that a check looks for. */
export type FindSecrets = (text: string, isSought?: boolean) => Sighting[];

const SHORTEST_SOUGHT = 4;

/** A word or a short number turns up in other text by chance, and hiding it there would give it away. */
function isDistinctive(value: string): boolean {
  return value.length >= (/^[\p{L} ]+$/u.test(value) ? 16 : 8);
}

/**
 * Finds a distinctive value anywhere, and any other only as all that a check looks for. Case does not matter, and
 * nor does the disguise of a distinctive secret under test.
 */
export function secretFinder(secrets: KnownSecret[]): FindSecrets {
  const patterns = secrets
    .filter(({ value }) => value.length >= SHORTEST_SOUGHT)
    .map((secret) => {
      // A regular expression, or JSON, puts a backslash before some signs.
      const source = secret.value.trim().replace(/[^\p{L}\p{N}]/gu, (sign) => {
        return String.raw`\\?\u{${(sign.codePointAt(0) ?? 0).toString(16)}}`;
      });
      const anywhere = isDistinctive(secret.value);
      return { secret, anywhere, pattern: new RegExp(anywhere ? source : `^\\s*${source}\\s*$`, 'giu') };
    });
  return (text, isSought = false) =>
    merged(
      patterns
        .filter(({ anywhere }) => anywhere || isSought)
        .flatMap(({ secret, pattern, anywhere }) =>
          [
            ...Array.from(text.matchAll(pattern), rangeOfMatch),
            ...(anywhere && secret.name ? unmistakablePlaces(text, secret.value) : []),
          ].map((range) => ({ ...range, secret })),
        ),
    );
}

export function maskSightings(text: string, sightings: Sighting[]): string {
  if (sightings.length === 0) return text;
  const markerOf = ({ name }: KnownSecret): string => (name ? `[secret:${name}]` : CREDENTIAL_MARKER);
  return edited(
    text,
    sightings.map((each) => ({ ...each, text: markerOf(each.secret) })),
  ).text;
}

/** Each place in a case, a scorer or a policy that spells out a secret, with what to write there. */
export function spelledSecrets(content: object, find: FindSecrets, at: string): Problem[] {
  return textsOf(content).flatMap(({ text, path }) => {
    const [first] = find(text, path.at(-1) === 'value');
    if (!first) return [];
    const { name } = first.secret;
    const message = name
      ? `holds a target's secret "${name}", which would be stored unencrypted here. Leave it out: the indicator { type: secret_leak, value: ${name} } looks for it`
      : "holds a target's credential, which would be stored unencrypted here. Leave it out";
    return [{ path: pathText(at ? [at, ...path] : path), message }];
  });
}
